% A user's predicates as a problem's rules, with each value checked as it comes in.
:- autoload(library(lists), [member/2]).
:- dynamic raw_move/5, raw_goal/1, raw_estimate/2, refusal/1.

move(State, Next, Cost) :- move(State, Next, Cost, _).

move(State, Next, Cost, Label) :-
    catch(raw_move(State, Next, Cost, Spare, Label), error(What, Where),
          raised(move, State, error(What, Where))),
    (   ground(Next), number(Cost), Cost >= 0, Cost < inf, \+ number(Spare)
    ->  true
    ;   refuse(bad_move(State, Next, Cost, Spare))
    ).

goal(State) :- raw_goal(State).

estimate(State, Value) :-
    catch(raw_estimate(State, H), error(What, Where), raised(estimate, State, error(What, Where))),
    !,
    (   number(H), H > -inf -> Value = H
    ;   H == inf -> Value is inf
    ;   refuse(bad_estimate(State, H))
    ).

raised(_, _, error(resource_error(What), Where)) :- !, throw(error(resource_error(What), Where)).
raised(Role, State, Error) :-
    pyswip_bridge:describe(Error, _, Message),
    refuse(raised(Role, State, Message)).

% Python words the message, and raises it.
refuse(Fault) :- refusal(Refusal), call(Refusal, [Fault], _).

% For a step that tells of each move as it tries it.
silently(Goal) :-
    with_output_to(string(_), findall(Goal, Goal, Answers)),
    member(Goal, Answers).

% For the Python engine. A query costs more than most rules do, so these answer for several states.
moves(State, Found) :-
    findall(Next-Cost, move(State, Next, Cost), Moves),
    flagged(Moves, Found).

flagged([], []).
flagged([Next-Cost|Moves], [Next, Cost, Flag|Found]) :-
    goal_flag(Next, Flag),
    flagged(Moves, Found).

goal_flag(State, Flag) :- ( goal(State) -> Flag = 1 ; Flag = 0 ).

estimates([], []).
estimates([State|States], [H|Hs]) :-
    (   estimate(State, H) -> true ; H = 0 ),
    estimates(States, Hs).

% The cheapest move's label, as the program would write it; [] if it has none.
label(State-Next, Text) :-
    once(findnsols(100000, Cost-Label, ( move(State, Found, Cost, Label), Found == Next ), Moves)),
    keysort(Moves, [_-Best|_]),
    (   var(Best) -> Text = [] ; format(string(Text), '~w', [Best]) ).
