% A graph that came as a table. Its facts end with the engine that they were given to.
:- use_module(library(lists), [member/2]).
:- thread_local arc/3, estimate/2.

store(Arcs, Estimates) :-
    forall(member([From, To, Cost], Arcs), assertz(arc(From, To, Cost))),
    forall(member([Node, H], Estimates), assertz(estimate(Node, H))).
