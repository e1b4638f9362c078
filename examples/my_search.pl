% Meant as breadth-first search, but new paths join the queue at the wrong end.

solve(Start, Path) :- search([[Start]], Path).

search([[Node|Before]|_], [Node|Before]) :- goal(Node).
search([[Node|Before]|Queue], Path) :-
    findall([Next,Node|Before], (s(Node, Next), \+ member(Next, Before)), New),
    append(New, Queue, Queue1),
    search(Queue1, Path).
