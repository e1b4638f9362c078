% A heuristic for the puzzle: the number of tiles that are in the wrong row.
% A board lists the places c(X,Y) of the blank and then of the tiles 1 to 8.

h([_|Tiles], H) :-
    цель([_|Places]),
    foldl(count_if_astray, Tiles, Places, 0, H).

count_if_astray(c(_,Y), c(_,Y), N, N) :- !.
count_if_astray(_, _, N, N1) :- N1 is N + 1.
