% The rules of a problem that is stated only in Python. A state is a number.
:- module(pyswip_bridge_callback_rules, [known/3, move/4, goal/1, estimate/2]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- thread_local known/3.        % State, whether it is a goal, its estimate

%!  move(+Fetch, +From, -Next, -Cost) is nondet.
%   Fetch gives a batch of moves, what is to be known of new states, and where to go on from.
move(Fetch, From, Next, Cost) :-
    call(Fetch, [From], [Moves, New, More]),
    forall(member([State, IsGoal, H], New), assertz(known(State, IsGoal, H))),
    (   member([Next, Cost], Moves)
    ;   More \== none, move(Fetch, More, Next, Cost)
    ).

%!  goal(+State) is semidet.
goal(State) :- known(State, true, _).

%!  estimate(+State, -H) is semidet.
estimate(State, H) :- known(State, _, H).
