% Tabled negation has a third truth value, which a plain call would pass off as true.
:- use_module(library(wfs), [call_delays/2]).

%!  answer(+Goal, +Variables, +Values, -Truth) is nondet.
%   As at the top level, the goal is expanded before its variables get their values.
answer(Goal, Variables, Values, Truth) :-
    expand_goal(Goal, Expanded),
    Variables = Values,
    call_delays(Expanded, Delays),
    (   strip_module(Delays, _, true) -> Truth = true ; Truth = undefined ).
