% Eight queens. Reconstructed: our text omits its rules.
% A state lists the queens' rows, the latest column first.
:- encoding(utf8).

старт([]).

цель([_,_,_,_,_,_,_,_]).

после(Ферзи, [Y|Ферзи]) :-
    between(1, 8, Y),
    \+ бьёт(Y, Ферзи).

после(Ферзи, Ферзи1, 1) :- после(Ферзи, Ферзи1).

бьёт(Y, Ферзи) :-
    memberchk(Y, Ферзи).
бьёт(Y, Ферзи) :-
    nth1(Расстояние, Ферзи, Y1),
    abs(Y - Y1) =:= Расстояние.

h(_, 0).
