% A* as graph search. A state is opened again whenever a cheaper path
% reaches it, so an admissible h need not be consistent.
:- encoding(utf8).
:- ensure_loaded(common).

% In фронт(Куча, Лучшие, Возраст), Куча holds the open paths, and Лучшие
% the least G found for each state.

%!  a_star(+Старт, -Решение, -Стоимость) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
a_star(Старт, Решение, Стоимость) :-
    singleton_heap(Куча, 0/0, [Старт]-0),
    list_to_assoc([Старт-0], Лучшие),
    выбрать(фронт(Куча, Лучшие, 0), Решение-Стоимость).

выбрать(фронт(Куча, Лучшие, Возраст), Ответ) :-
    get_from_heap(Куча, _, Выбранный, Куча1),
    продолжить(Выбранный, фронт(Куча1, Лучшие, Возраст), Ответ).

% A cheaper way there has turned up since.
продолжить([Верш|_]-G, фронт(Куча, Лучшие, Возраст), Ответ) :-
    get_assoc(Верш, Лучшие, Лучшая),
    G > Лучшая,
    !,
    выбрать(фронт(Куча, Лучшие, Возраст), Ответ).
продолжить([Верш|Путь]-G, _, [Верш|Путь]-G) :-
    цель(Верш).
продолжить([Верш|Путь]-G, Фронт, Ответ) :-
    findall(Верш1-Цена, после(Верш, Верш1, Цена), Ходы),
    foldl(открыть([Верш|Путь]-G), Ходы, Фронт, Фронт1),
    выбрать(Фронт1, Ответ).

% The least F goes first. Of equal F, the newest does: Возраст counts
% down. The heap would tell 1 from 1.0, so F is made rational.
открыть(Путь-G, Верш1-Цена, фронт(Куча, Лучшие, Возраст), Фронт1) :-
    G1 is G + Цена,
    not ( get_assoc(Верш1, Лучшие, G0), G0 =< G1 ),
    h(Верш1, H),
    H < inf,
    !,
    put_assoc(Верш1, Лучшие, G1, Лучшие1),
    F is rational(G1 + H),
    Возраст1 is Возраст - 1,
    add_to_heap(Куча, F/Возраст1, [Верш1|Путь]-G1, Куча1),
    Фронт1 = фронт(Куча1, Лучшие1, Возраст1).
открыть(_, _, Фронт, Фронт).
