% Signs that a step, as we have read it, is not all that decides a search's moves.
% Each of these throws doubt(Why), or succeeds.
:- module(reader_doubts,
    [refuse_backwards/3, refuse_cuts/1, refuse_hidden_guards/3, refuse_other_last_move/2, runs/3]).
:- set_module(base(system)).

:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(branches, [branch/3, gives_up/1, plain_goals/2]).
:- use_module(calls,
    [calls/2, clause_of/3, does/3, indicator/2, is_marked/1, is_own/1, only_prints/1, own/1,
     reaches/2, rule_of/3, subgoal/2, uses/2]).
:- use_module(ends, [end_branch/4, takes_a_step/3]).
:- use_module(terms, [argument_of/3, conjunction/2, shares_variables/2, variables_outside/3]).
:- use_module(transitions, [asks_about/2, before_recursion/2, collecting_transition/2, frame/3]).

%!  refuse_cuts(+Transitions) is det.
%   After a cut, the later clauses are no moves from that state.
refuse_cuts(Transitions) :-
    append(_, [transition(_, _, _, _, Goals, _, _), _|_], Transitions),
    before_recursion(Goals, Before),
    member(Cut, Before),
    Cut == !,
    throw(doubt(cut)).
refuse_cuts(_).

%!  refuse_other_last_move(+Frame, +Moves) is det.
%   In way(X, Y) :- arc(X, Y), the last move would lack the guards of the others.
refuse_other_last_move(Frame, Moves) :-
    member(move(_, Next, _, Step), Moves),
    conjunction(Step, Body),
    end_branch(Frame, _, _, Goals),
    takes_a_step(Goals, step(_, _, _, Body), _),
    include(asks_about(Next), Step, Asking),
    exclude(only_prints, Goals, Tests),
    include(calls_as_in(Asking), Tests, Alike),
    length(Asking, Needed), length(Alike, Found), Found < Needed,
    throw(doubt(last_move)).
refuse_other_last_move(_, _).

calls_as_in(Goals, Goal) :- indicator(Goal, Same), member(Other, Goals), indicator(Other, Same), !.

%!  refuse_hidden_guards(+Branches, +Frame, +Body) is det.
%   A test that the search makes somewhere else may be a guard on its moves.
refuse_hidden_guards(_, Frame, Body) :-
    Frame = frame(Call, _, _),
    indicator(Call, Driver),
    reaches(Driver, Name/1),
    own(Name/1),
    Test =.. [Name, _],
    is_a_test(Name/1),
    \+ ( uses(Body, Name/1) ; uses(Test, Driver) ; does(Test, prints, _) ; is_marked(Test) ),
    \+ ( clause_of(Name/1, Head, _), arg(1, Head, Empty), Empty == [] ),
    \+ ( end_branch(Frame, _, _, Goals), member(Goal, Goals), uses(Goal, Name/1) ),
    throw(doubt(test(Name/1))).
refuse_hidden_guards(Branches, Frame, _) :-
    copy_term(Frame, frame(Head, State, _)),
    (   indicator(Head, Driver), branch(Driver, Head, Goals), gives_up(Goals)
    ;   member(Branch, Branches), collecting_transition(Branch, _),
        member(recursive(Head, _, Goals), Branches), \+ memberchk(collect(_, _, _), Goals)
    ),
    variables_outside(Head, State, Memory),
    member(Goal, Goals),
    shares_variables(Goal, State),
    \+ ( shares_variables(Goal, Memory) ; only_prints(Goal) ; is_marked(Goal) ; Goal = (\+ _) ),
    throw(doubt(goal(Goal))).
refuse_hidden_guards(_, Frame, _) :-
    copy_term(Frame, frame(Head, State, _)),
    indicator(Head, Driver),
    branch(Driver, Head, Goals),
    gives_up(Goals),
    \+ forall(argument_or_self(State, Part), var(Part)),
    throw(doubt(cut)).
refuse_hidden_guards(_, _, _).

argument_or_self(State, Part) :- ( compound(State) -> arg(_, State, Part) ; Part = State ).

% And not a setting that is looked up, as in strategy(Which).
is_a_test(Predicate) :-
    calls(Caller, Predicate),
    rule_of(Caller, Head, Body),
    plain_goals(Body, Goals),
    once(( append(Before, [Goal|_], Goals), subgoal(Goal, Test), indicator(Test, Predicate) )),
    \+ ( Goal == Test, variables_outside(Test, Head+Before, [_]) ),
    !.

%!  refuse_backwards(+Transitions, +Frame, +Step) is det.
%   go(From, To) :- arc(Near, To), go(From, Near) walks from the goal to the start.
refuse_backwards([Transition|_], frame(_, _, Constants), step(State, Next, _, Body)) :-
    Transition = transition(_, [Place], _, _, _, _, _),
    member(Target, Constants),
    Target < Place,
    runs(Body, Next, State),
    \+ runs(Body, State, Next),
    throw(doubt(direction)).
refuse_backwards(_, _, _).

%!  runs(+Body, +From, +To) is semidet.
%   The body calls a relation that has From among its arguments before To.
runs(Body, From, To) :-
    subgoal(Body, Goal),
    is_own(Goal),
    argument_of(Goal, First, One), One == From,
    argument_of(Goal, Second, Other), Other == To,
    First < Second,
    !.
