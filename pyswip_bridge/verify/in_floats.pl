% A problem's rules, with each cost and estimate made a float.

move(Move, State, Next, Float) :- call(Move, State, Next, Cost), Float is float(Cost).

estimate(Estimate, State, Float) :- call(Estimate, State, H), Float is float(H).
