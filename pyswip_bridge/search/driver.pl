% Gives a listing its после, цель and h: a problem's rules, with counting and limits laid on.

begin(Rules, Counter, MaxExpansions) :-
    set_prolog_flag(float_overflow, infinity),     % an estimate may be inf
    b_setval(run, run(Rules, Counter, MaxExpansions)),
    b_setval(cost, 0).

после(State, Next, Cost) :-
    b_getval(run, run(Rules, Counter, MaxExpansions)),
    get_flag(Counter, Expanded),
    (   Expanded < MaxExpansions -> true ; throw(too_many_expansions) ),
    succ(Expanded, OneMore),
    set_flag(Counter, OneMore),
    Rules:bridge_move(State, Next, Cost).

% The book's searches return no cost. Backtracking undoes this sum, so it follows the path.
после(State, Next) :-
    после(State, Next, Cost),
    b_getval(cost, Before),
    After is Before + Cost,
    b_setval(cost, After).

% expo keeps the cost in the leaf that it is asking about.
цель(State) :-
    b_getval(run, run(Rules, _, _)),
    Rules:bridge_goal(State),
    !,
    prolog_current_frame(Frame),
    (   prolog_frame_attribute(Frame, parent_goal, expo(_, l(_, _/G), _, _, _, _))
    ->  b_setval(cost, G)
    ;   true
    ).

h(State, Estimate) :-
    b_getval(run, run(Rules, _, _)),
    (   Rules:bridge_estimate(State, Found) -> Estimate = Found ; Estimate = 0 ).

cost_so_far(Cost) :- b_getval(cost, Cost).

% Breadth-first search reaches each state by the first arc that leads to it.
first_arcs([_], 0) :- !.
first_arcs([Next, State|Earlier], Total) :-
    first_arcs([State|Earlier], Before),
    b_getval(run, run(Rules, _, _)),
    once(( Rules:bridge_move(State, Found, Cost), Found == Next )),
    Total is Before + Cost.
