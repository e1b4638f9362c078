% Uniform-cost search: the cheapest open path goes first. It asks no h.
:- encoding(utf8).
:- ensure_loaded(common).

% In фронт(Куча, Лучшие, Возраст), Куча holds the open paths, and Лучшие
% the least G found for each state.

%!  uniform_cost(+Старт, -Решение, -Стоимость) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
uniform_cost(Старт, Решение, Стоимость) :-
    singleton_heap(Куча, 0/0, [Старт]-0),
    list_to_assoc([Старт-0], Лучшие),
    дешевейший(фронт(Куча, Лучшие, 0), Решение-Стоимость).

дешевейший(фронт(Куча, Лучшие, Возраст), Ответ) :-
    get_from_heap(Куча, _, Выбранный, Куча1),
    развить(Выбранный, фронт(Куча1, Лучшие, Возраст), Ответ).

% A cheaper way there has turned up since.
развить([Верш|_]-G, фронт(Куча, Лучшие, Возраст), Ответ) :-
    get_assoc(Верш, Лучшие, Лучшая),
    G > Лучшая,
    !,
    дешевейший(фронт(Куча, Лучшие, Возраст), Ответ).
развить([Верш|Путь]-G, _, [Верш|Путь]-G) :-
    цель(Верш).
развить([Верш|Путь]-G, Фронт, Ответ) :-
    findall(Верш1-Цена, после(Верш, Верш1, Цена), Ходы),
    foldl(в_кучу([Верш|Путь]-G), Ходы, Фронт, Фронт1),
    дешевейший(Фронт1, Ответ).

% Of equal G, the newest goes first: Возраст counts down. The heap
% would tell 1 from 1.0, so G is made rational.
в_кучу(Путь-G, Верш1-Цена, фронт(Куча, Лучшие, Возраст), Фронт1) :-
    G1 is G + Цена,
    not ( get_assoc(Верш1, Лучшие, G0), G0 =< G1 ),
    !,
    put_assoc(Верш1, Лучшие, G1, Лучшие1),
    F is rational(G1),
    Возраст1 is Возраст - 1,
    add_to_heap(Куча, F/Возраст1, [Верш1|Путь]-G1, Куча1),
    Фронт1 = фронт(Куча1, Лучшие1, Возраст1).
в_кучу(_, _, Фронт, Фронт).
