% IDA* (Korf, 1985): depth-first search under a rising bound on F.
% F never falls along a path, so a path is new in a pass just when
% its F equals the bound.
:- encoding(utf8).
:- ensure_loaded(common).

%!  ida_star(+Старт, -Решение, -Стоимость) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
ida_star(Старт, Решение, Стоимость) :-
    проход(Старт, 0, след(inf), Решение-Стоимость).

% След outlives backtracking: it keeps the least F past the bound.
проход(Старт, Предел, След, Ответ) :-
    в_пределе([Старт], 0/0, Предел, След, Ответ).
проход(Старт, _, след(Предел1), Ответ) :-
    Предел1 < inf,
    проход(Старт, Предел1, след(inf), Ответ).

в_пределе([Верш|Путь], F/G, Предел, _, [Верш|Путь]-G) :-
    F =:= Предел,
    цель(Верш).
в_пределе([Верш|Путь], F/G, Предел, След, Ответ) :-
    после(Верш, Верш1, Цена),
    not memberchk(Верш1, [Верш|Путь]),
    G1 is G + Цена,
    h(Верш1, H),
    F1 is max(F, G1 + H),
    проходит(F1, Предел, След),
    в_пределе([Верш1, Верш|Путь], F1/G1, Предел, След, Ответ).

проходит(F, Предел, _) :-
    F =< Предел,
    !.
проходит(F, _, След) :-
    След = след(Наименьшая),
    F < Наименьшая,
    nb_setarg(1, След, F),
    fail.
