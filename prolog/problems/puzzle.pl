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

% Reconstructed: the manual gives no heuristic. Both below follow Bratko.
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
