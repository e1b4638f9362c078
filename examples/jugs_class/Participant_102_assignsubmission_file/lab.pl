% An answer to jugs.toml whose breadth-first search puts new paths at the wrong end.
start(0/0).
goal(2/_).

move(_/B, 4/B).
move(A/_, A/3).
move(_/B, 0/B).
move(A/_, A/0).
move(A/B, C/D) :- D is min(3, A + B), C is A + B - D.
move(A/B, C/D) :- C is min(4, A + B), D is A + B - C.

dfs([S|Seen], [S|Seen]) :- goal(S).
dfs([S|Seen], Path) :- move(S, T), \+ member(T, [S|Seen]), dfs([T, S|Seen], Path).

bfs([[S|Seen]|_], [S|Seen]) :- goal(S).
bfs([[S|Seen]|Waiting], Path) :-
    findall([T, S|Seen], ( move(S, T), \+ member(T, [S|Seen]) ), New),
    append(New, Waiting, Queue),
    bfs(Queue, Path).
