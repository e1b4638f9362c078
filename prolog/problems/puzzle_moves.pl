% The moves of the 8-puzzle, from section 1.5.3 of the lab manual.
% A board lists the places c(X,Y) of the tiles 0 (the blank), 1, 2, ...
% X runs left to right and Y bottom to top.
:- encoding(utf8).

%!  go(+Pos1, -Pos2, -Cost) is nondet.
go([F0|T], [Fsh|T1], 1) :-
    change(F0, Fsh, T, T1).

% «0» меняется с «1»
change(H, F, [F|T], [H|T]) :-
    dist(H, F, 1).
% «0» меняется не с «1»
change(H, F, [F1|T], [F1|T1]) :-
    change(H, F, T, T1).

%!  dist(+F1, +F2, ?D) is semidet.
dist(c(X,Y), c(X1,Y1), D) :-
    dist1(X, X1, DX),
    dist1(Y, Y1, DY),
    D is DX + DY.           % Departure: "=" as printed does not add.

dist1(Z, Z1, DZ) :-
    DZ is abs(Z - Z1).      % Departure: "=" as printed does not evaluate.
