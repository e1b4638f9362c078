% The 8-puzzle as a search problem.
:- encoding(utf8).
:- ensure_loaded(puzzle_moves).

после(Поз, Поз1, Цена) :- go(Поз, Поз1, Цена).
после(Поз, Поз1) :- go(Поз, Поз1, _).

% 123/804/765. Departure: the print has a space in "c (1,1)".
цель([c(2,2), c(1,3), c(2,3), c(3,3), c(3,2),
      c(3,1), c(2,1), c(1,1), c(1,2)]).

% Reconstructed: the manual's three starts are missing; these are Bratko's:
% 134/802/765 (4 moves), 283/164/705 (5) and 216/408/753 (18).
старт([c(2,2), c(1,3), c(3,2), c(2,3), c(3,3),
       c(3,1), c(2,1), c(1,1), c(1,2)]).
старт([c(2,1), c(1,2), c(1,3), c(3,3), c(3,2),
       c(3,1), c(2,2), c(1,1), c(2,3)]).
старт([c(2,2), c(2,3), c(1,3), c(3,1), c(1,2),
       c(2,1), c(3,3), c(1,1), c(3,2)]).

% Reconstructed: the manual gives no heuristic.
% manhattan and sequence follow Bratko.
h(Поз, H) :- manhattan(Поз, H).

%!  manhattan(+Поз, -H) is det.
%   The sum of the tiles' distances from their places in the goal.
manhattan(Поз, H) :-
    цель(Цель),
    manhattan(Цель, Поз, H).

manhattan([_|Места], [_|Фишки], H) :-
    расстояния(Фишки, Места, H).

расстояния([], [], 0).
расстояния([Фишка|Фишки], [Место|Места], Сумма) :-
    dist(Фишка, Место, D),
    расстояния(Фишки, Места, Остаток),
    Сумма is D + Остаток.

%!  misplaced(+Поз, -H) is det.
%   The number of tiles that are out of place. The blank is not counted.
misplaced(Поз, H) :-
    цель(Цель),
    misplaced(Цель, Поз, H).

misplaced([_|Места], [_|Фишки], H) :-
    не_на_месте(Фишки, Места, H).

не_на_месте([], [], 0).
не_на_месте([Место|Фишки], [Место|Места], N) :-
    !,
    не_на_месте(Фишки, Места, N).
не_на_месте([_|Фишки], [_|Места], N) :-
    не_на_месте(Фишки, Места, Остаток),
    N is Остаток + 1.

%!  linear_conflict(+Поз, -H) is det.
%   Adds two moves for each tile that must leave its row or column
%   to let others pass.
linear_conflict(Поз, H) :-
    цель(Цель),
    linear_conflict(Цель, Поз, H).

linear_conflict(Цель, Поз, H) :-
    manhattan(Цель, Поз, D),
    Цель = [_|Места],
    Поз = [_|Фишки],
    pairs_keys_values(Пары, Фишки, Места),
    aggregate_all(sum(N),
                  ( линия(Пары, Порядок), уступят(Порядок, 0, N) ),
                  Сумма),
    H is D + 2*Сумма.

% For each row and column: the places of the tiles that belong in it,
% in the order in which those tiles stand.
линия(Пары, Порядок) :-
    setof(X-X1, member(c(X,Y)-c(X1,Y), Пары), Ряд),
    pairs_values(Ряд, Порядок).
линия(Пары, Порядок) :-
    setof(Y-Y1, member(c(X,Y)-c(X,Y1), Пары), Столбец),
    pairs_values(Столбец, Порядок).

% The fewest to take out, so that the rest rise from Последнее.
уступят([], _, 0).
уступят([Место|Места], Последнее, N) :-
    Место < Последнее,
    !,
    уступят(Места, Последнее, Остаток),
    N is Остаток + 1.
уступят([Место|Места], Последнее, N) :-
    уступят(Места, Место, ЕслиОстанется),
    уступят(Места, Последнее, ЕслиУйдёт),
    N is min(ЕслиОстанется, ЕслиУйдёт + 1).

%!  sequence(+Поз, -H) is det.
%   Adds three times a penalty for tiles out of order. It overestimates.
sequence([Пусто, Первая|Фишки], H) :-
    manhattan([Пусто, Первая|Фишки], D),
    append(Фишки, [Первая], Следующие),
    штрафы([Первая|Фишки], Следующие, S),
    H is D + 3*S.

штрафы([], [], 0).
штрафы([Фишка|Фишки], [Следующая|Следующие], Сумма) :-
    штраф(Фишка, Следующая, S),
    штрафы(Фишки, Следующие, Остаток),
    Сумма is S + Остаток.

штраф(c(2,2), _, S) :- !, S = 1.
штраф(Фишка, Следующая, S) :- по_кругу(Фишка, Следующая), !, S = 0.
штраф(_, _, 2).

по_кругу(Место, Дальше) :-
    nextto(Место, Дальше, [c(1,3), c(2,3), c(3,3), c(3,2), c(3,1),
                           c(2,1), c(1,1), c(1,2), c(1,3)]).
