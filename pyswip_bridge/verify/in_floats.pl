% A problem's rules, with each cost and estimate made a float.
:- module(pyswip_bridge_in_floats, [estimate/3, move/4]).
:- set_module(base(system)).

%!  move(:Move, +State, -Next, -Float) is nondet.
move(Move, State, Next, Float) :- call(Move, State, Next, Cost), Float is float(Cost).

%!  estimate(:Estimate, +State, -Float) is nondet.
estimate(Estimate, State, Float) :- call(Estimate, State, H), Float is float(H).
