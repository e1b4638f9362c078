% An answer to jugs.toml that lacks the depth-first search.
start([0, 0]).
goal([2, _]).

move([_, B], [4, B]).
move([A, _], [A, 3]).
move([_, B], [0, B]).
move([A, _], [A, 0]).
move([A, B], [A1, B1]) :- B1 is min(3, A + B), A1 is A + B - B1.
move([A, B], [A1, B1]) :- A1 is min(4, A + B), B1 is A + B - A1.

solve(Start, Path) :- wide([[Start]], Path).

wide([[Node|Earlier]|_], [Node|Earlier]) :- goal(Node).
wide([[Node|Earlier]|Waiting], Path) :-
    findall([Next, Node|Earlier], ( move(Node, Next), \+ member(Next, [Node|Earlier]) ), New),
    append(Waiting, New, Queue),
    wide(Queue, Path).
