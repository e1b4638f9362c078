% A frog climbs a ladder, by one rung or two. This file has two slips of syntax.
start(0).
goal(5)

move(Rung, Next) :-
    member(Jump, [1, 2]),
    Next is Rung + Jump,
    Next <= 5.
