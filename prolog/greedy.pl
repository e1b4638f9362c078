% Greedy best-first search: the state that looks nearest to a goal
% goes first. Each state is opened once.
:- encoding(utf8).
:- ensure_loaded(common).

% In фронт(Куча, Были, Возраст), Куча holds the open paths, and Были
% the states that have been opened.

%!  greedy(+Старт, -Решение) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
greedy(Старт, Решение) :-
    singleton_heap(Куча, 0/0, [Старт]),
    list_to_assoc([Старт-да], Были),
    ближайший(фронт(Куча, Были, 0), Решение).

ближайший(фронт(Куча, Были, Возраст), Решение) :-
    get_from_heap(Куча, _, Путь, Куча1),
    шагнуть(Путь, фронт(Куча1, Были, Возраст), Решение).

шагнуть([Верш|Путь], _, [Верш|Путь]) :-
    цель(Верш).
шагнуть([Верш|Путь], Фронт, Решение) :-
    findall(Верш1, после(Верш, Верш1, _), Преемники),
    foldl(оценить([Верш|Путь]), Преемники, Фронт, Фронт1),
    ближайший(Фронт1, Решение).

% The least H goes first. Of equal H, the newest does: Возраст counts
% down. The heap would tell 1 from 1.0, so H is made rational.
оценить(Путь, Верш1, фронт(Куча, Были, Возраст), Фронт1) :-
    not get_assoc(Верш1, Были, _),
    h(Верш1, H),
    H < inf,
    !,
    put_assoc(Верш1, Были, да, Были1),
    F is rational(H),
    Возраст1 is Возраст - 1,
    add_to_heap(Куча, F/Возраст1, [Верш1|Путь], Куча1),
    Фронт1 = фронт(Куча1, Были1, Возраст1).
оценить(_, _, Фронт, Фронт).
