% A graph that came as a table. Its facts end with the engine that they were given to.
:- module(pyswip_bridge_arcs, [store/2, arc/3, estimate/2]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- thread_local arc/3, estimate/2.

%!  store(+Arcs, +Estimates) is det.
%   An arc is [From, To, Cost], and an estimate [Node, H].
store(Arcs, Estimates) :-
    forall(member([From, To, Cost], Arcs), assertz(arc(From, To, Cost))),
    forall(member([Node, H], Estimates), assertz(estimate(Node, H))).
