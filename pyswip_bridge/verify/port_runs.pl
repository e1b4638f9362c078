% Runs the goal of a cross_check.
:- module(pyswip_bridge_port_runs, [answer/4]).
:- set_module(base(system)).
:- use_module(library(wfs), [call_delays/2]).

%!  answer(+Goal, +Variables, +Values, -Truth) is nondet.
%   As at the top level, the goal is expanded before its variables get their values.
%   Tabled negation has a third truth value, which a plain call would pass off as true.
answer(Goal, Variables, Values, Truth) :-
    expand_goal(Goal, Expanded),
    Variables = Values,
    call_delays(Expanded, Delays),
    (   strip_module(Delays, _, true) -> Truth = true ; Truth = undefined ).
