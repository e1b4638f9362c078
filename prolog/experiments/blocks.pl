% Exercise 11.3: the depth-first programs on the blocks world.
%     swipl -g experiment -t halt prolog/experiments/blocks.pl
:- encoding(utf8).
:- ensure_loaded('../depth_first').
:- ensure_loaded('../depth_limited').
:- ensure_loaded('../depth_limited_acyclic').
:- ensure_loaded('../problems/blocks').

%!  experiment is det.
%   Prints each program's first plan and the inferences that it took.
experiment :-
    старт(Старт),
    строка(program, limit, moves, inferences),
    опыт('figure 11.7', -, решить(Старт, План), План),
    forall(between(3, 6, Глуб),
           ( опыт('figure 11.8', Глуб, вглубину2(Старт, П2, Глуб), П2),
             опыт('exercise 11.2', Глуб, вглубину3(Старт, П3, Глуб), П3) )).

опыт(Название, Глуб, Цель, План) :-
    statistics(inferences, До),
    ходы(Цель, План, Ходы),
    statistics(inferences, После),
    Выводы is После - До,
    строка(Название, Глуб, Ходы, Выводы).

ходы(Цель, План, Ходы) :-
    call(Цель),
    !,
    length(План, N),
    Ходы is N - 1.
ходы(_, _, none).

строка(A, B, C, D) :-
    format('~w~t~14|~t~w~7+~t~w~7+~t~w~12+~n', [A, B, C, D]).
