% A* as graph search. A state is opened again whenever a cheaper path
% reaches it, so an admissible h need not be consistent.
:- encoding(utf8).
:- ensure_loaded(common).

%!  a_star(+Старт, -Решение, -Стоимость) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
a_star(Старт, Решение, Стоимость) :-
    singleton_heap(Куча, 0/0, [Старт]-0),
    list_to_assoc([Старт-0], Лучшие),
    выбрать(с(Куча, Лучшие, 0), Решение-Стоимость).

% Лучшие holds the least G found for each state.
выбрать(с(Куча, Лучшие, N), Ответ) :-
    get_from_heap(Куча, _, [Верш|Путь]-G, Куча1),
    get_assoc(Верш, Лучшие, Лучшая),
    (   G > Лучшая
    ->  выбрать(с(Куча1, Лучшие, N), Ответ)
    ;   цель(Верш),
        Ответ = [Верш|Путь]-G
    ;   findall(Верш1-Цена, после(Верш, Верш1, Цена), Ходы),
        открыть(Ходы, [Верш|Путь]-G, с(Куча1, Лучшие, N), Итог),
        выбрать(Итог, Ответ)
    ).

% Least F first, then the newest. The heap would tell 1 from 1.0,
% so F is made rational.
открыть([], _, Итог, Итог).
открыть([Верш1-Цена|Ходы], Путь-G, с(Куча, Лучшие, N), Итог) :-
    G1 is G + Цена,
    (   not ( get_assoc(Верш1, Лучшие, G0), G0 =< G1 ),
        h(Верш1, H),
        H < inf
    ->  put_assoc(Верш1, Лучшие, G1, Лучшие1),
        F is rational(G1 + H),
        N1 is N - 1,
        add_to_heap(Куча, F/N1, [Верш1|Путь]-G1, Куча1),
        открыть(Ходы, Путь-G, с(Куча1, Лучшие1, N1), Итог)
    ;   открыть(Ходы, Путь-G, с(Куча, Лучшие, N), Итог)
    ).
