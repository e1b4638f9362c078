% A user's predicates as a problem's rules, with each value checked as it comes in.
:- module(reader_rules,
    [add_rules/1, estimate/2, estimates/2, goal/1, goal_flag/2, label/2, move/3, move/4, moves/2]).
:- set_module(base(system)).

:- autoload(library(lists), [member/2]).

:- dynamic raw_move/5.          % State, Next, Cost, a figure that may be an unused cost, Label
:- dynamic raw_goal/1.          % State
:- dynamic raw_estimate/2.      % State, H
:- dynamic refusal/1.           % the Python function that words a fault

%!  add_rules(+Clauses) is det.
%   Gives the dynamic predicates above their clauses.
add_rules(Clauses) :- forall(member(Clause, Clauses), assertz(Clause)).

%!  move(+State, -Next, -Cost) is nondet.
%!  move(+State, -Next, -Cost, -Label) is nondet.
move(State, Next, Cost) :- move(State, Next, Cost, _).

move(State, Next, Cost, Label) :-
    catch(raw_move(State, Next, Cost, Spare, Label), error(What, Where),
          raised(move, State, error(What, Where))),
    (   ground(Next), number(Cost), Cost >= 0, Cost < inf, \+ number(Spare)
    ->  true
    ;   refuse(bad_move(State, Next, Cost, Spare))
    ).

%!  goal(+State) is nondet.
goal(State) :- raw_goal(State).

%!  estimate(+State, -Value) is semidet.
estimate(State, Value) :-
    catch(raw_estimate(State, H), error(What, Where), raised(estimate, State, error(What, Where))),
    !,
    (   number(H), H > -inf -> Value = H
    ;   H == inf -> Value is inf
    ;   refuse(bad_estimate(State, H))
    ).

raised(_, _, error(resource_error(What), Where)) :- !, throw(error(resource_error(What), Where)).
raised(Role, State, Error) :-
    pyswip_bridge:error_message(Error, Message),
    refuse(raised(Role, State, Message)).

% Python words the message, and raises it.
refuse(Fault) :- refusal(Refusal), call(Refusal, [Fault], _).

% For a step that tells of each move as it tries it.
silently(Goal) :-
    with_output_to(string(_), findall(Goal, Goal, Answers)),
    member(Goal, Answers).

%!  moves(+State, -Found) is det.
%   Found has Next, Cost and the goal flag of each move in turn, since for the Python engine a query
%   costs more than most rules do.
moves(State, Found) :-
    findall(Next-Cost, move(State, Next, Cost), Moves),
    flagged(Moves, Found).

flagged([], []).
flagged([Next-Cost|Moves], [Next, Cost, Flag|Found]) :-
    goal_flag(Next, Flag),
    flagged(Moves, Found).

%!  goal_flag(+State, -Flag) is det.
goal_flag(State, Flag) :- ( goal(State) -> Flag = 1 ; Flag = 0 ).

%!  estimates(+States, -Values) is det.
estimates([], []).
estimates([State|States], [H|Hs]) :-
    (   estimate(State, H) -> true ; H = 0 ),
    estimates(States, Hs).

%!  label(+Move, -Text) is det.
%   The cheapest move's label, as the program would write it; [] if it has none.
label(State-Next, Text) :-
    once(findnsols(100000, Cost-Label, ( move(State, Found, Cost, Label), Found == Next ), Moves)),
    keysort(Moves, [_-Best|_]),
    (   var(Best) -> Text = [] ; format(string(Text), '~w', [Best]) ).
