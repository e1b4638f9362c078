% Where a search starts and ends: from how the file calls it, and from its other clauses.
:- module(reader_ends,
    [calling_clause/5, end_branch/4, ends_on_a_move/2, goals/3, is_data/1, starts/2, takes_a_step/3,
     values_given/4]).
:- set_module(base(system)).

:- use_module(library(apply), [exclude/3, foldl/5, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- autoload(library(prolog_code), [comma_list/2]).
:- use_module(answers, [answers/3]).
:- use_module(branches, [branch/3, collection/3, cycle_check/3, gives_up/1, plain_goals/2]).
:- use_module(calls,
    [calls/2, clause_of/3, does/3, indicator/2, is_harmless/1, is_own/1, is_recursive/1, marked/1,
     own/1, reaches/2, rule_of/3, subgoal/2, uses/2]).
:- use_module(directives, [kept_query/1]).
:- use_module(terms,
    [argument_of/3, conjunction/2, disjunction/2, distinct_variants/2, holds/2, is_cons/3, named/4,
     replaced/3, shares_variables/2, variables_outside/3]).
:- use_module(transitions, [constants/3, frame/3]).

%!  starts(+Frame, -Starts) is det.
starts(frame(Call, State, _), Starts) :-
    findall(State, ( is_called(Call, []), ground(State) ), All),
    distinct_variants(All, Starts).

%!  values_given(+Frame, +Head, +Wanted, -Values) is det.
%   The values that the file's calls give to variables of the head's constant arguments.
values_given(frame(Some, _, Places), Head, Wanted, Values) :-
    functor(Some, Name, Arity),
    functor(Call, Name, Arity),
    maplist(argument_of(Head), Places, Arguments),
    findall(Wanted,
            ( maplist(argument_of(Call), Places, Arguments),
              is_called(Call, []),
              maplist(nonvar, Wanted) ),
            All),
    distinct_variants(All, Values).

% Binds a goal as some clause of the file calls it, that clause's own callers included.
is_called(Goal, Seen) :-
    calling_clause(Goal, Seen, Head, Before, _),
    indicator(Goal, Predicate),
    (   is_called(Head, [Predicate|Seen]) *-> true ; true ),
    exclude(only_checks_an_input(Head, Goal), Before, Settling),
    look_up_all(Settling).

% In solve(Start, Path) :- h(Start, H), best([H-[Start]], Path), the table h/2 lists no starts.
only_checks_an_input(Head, Call, Lookup) :-
    term_variables(Lookup, Variables),
    member(Input, Variables), holds(Head, Input), holds(Call, Input),
    is_data(Lookup),
    answers(Lookup, 2, [_, _]).

%!  calling_clause(?Goal, +Seen, -Head, -Before, -After) is nondet.
%   A clause of a predicate that is not in Seen calls the goal, between Before and After. Inside
%   a findall/3 or its like, After ends where that does. The Head of a query is `true`.
calling_clause(Goal, Seen, Head, Before, After) :-
    indicator(Goal, Predicate),
    (   calls(Caller, Predicate),
        \+ memberchk(Caller, [Predicate|Seen]),
        \+ reaches(Predicate, Caller),
        rule_of(Caller, Head, Body)
    ;   kept_query(Body), Head = true, Predicate \== true/0
    ),
    plain_goals(Body, Goals),
    append(Before, [Calling|Later], Goals),
    subgoal(Calling, Found),
    unify_with_occurs_check(Found, Goal),
    (   goals_after(Found, [Calling|Later], After) -> true ; After = [] ).

goals_after(Goal, Goals, After) :-
    append(_, [Each|Later], Goals),
    (   Each == Goal
    ->  After = Later
    ;   nonvar(Each), collection(Each, _, Inner), comma_list(Inner, Within),
        goals_after(Goal, Within, After)
    ).

look_up_all([]).
look_up_all([Goal|Goals]) :-
    (   is_data(Goal), most_looked_up(Most), answers(Goal, Most, Answers), Answers \== []
    ->  member(Goal, Answers)
    ;   true
    ),
    look_up_all(Goals).

most_looked_up(20).             % starts or goals; more would not be read in a refusal

%!  is_data(+Goal) is semidet.
%   The goal only looks something up.
is_data(Goal) :-
    is_own(Goal),
    is_harmless(Goal),
    \+ does(Goal, prints, _),
    \+ ( uses(Goal, Predicate), is_recursive(Predicate) ).

%!  goals(+Frame, +Step, -Goals) is det.
%   Goals is goals(State, Test, Targets, Values): the test that ends the search, the variables in
%   it that the search is given, and the values that each call in the file gives them. It is
%   `none` if no clause ends on a test of the state. What a clause asks of the whole path is left
%   out here, and is met when an answer is played back.
goals(Frame, Step, Goals) :-
    Frame = frame(Call, _, _),
    constants(Frame, Call, Constants),
    findall(Constants-End, end(Frame, Step, End), All),
    distinct_variants(All, Ends),
    (   maplist(shared_end(Constants, State), Ends, Bodies), disjunction(Bodies, Body)
    ->  include(holds(Body), Constants, Needed),
        (   Needed == [] -> Values = [[]] ; values_given(Frame, Call, Needed, Values) ),
        Goals = goals(State, Body, Needed, Values)
    ;   Goals = none
    ).

shared_end(Constants, State, Constants-goal(State, Body), Body).

%!  end_branch(+Frame, -Head, -State, -Goals) is nondet.
%   A branch that does not call the driver again, and does not give up.
end_branch(Frame, Head, State, Goals) :-
    copy_term(Frame, frame(Head, State, _)),
    indicator(Head, Driver),
    branch(Driver, Head, Goals),
    \+ ( member(Goal, Goals), indicator(Goal, Driver) ),
    \+ gives_up(Goals).

end(Frame, Step, goal(Name, Body)) :-
    Frame = frame(Call, _, _),
    constants(Frame, Call, Constants),
    end_branch(Frame, Head, State, Goals),
    constants(Frame, Head, Own),
    end_tests(Head, State, Own, Constants, Goals, Step, Name, [Test|Tests]),
    conjunction([Test|Tests], Body).

%!  ends_on_a_move(+Frame, +Step) is semidet.
%   A clause that ends the search makes the last move itself.
ends_on_a_move(Frame, Step) :- end_branch(Frame, _, _, Goals), takes_a_step(Goals, Step, _), !.

end_tests(_, _, Own, Constants, Goals, Step, Name, Tests) :-
    takes_a_step(Goals, Step, Relation),
    !,
    target(Relation, Own, Constants, Target),
    Tests = [Name = Target].
end_tests(Head, State, Own, Constants, Goals, _, Name, Tests) :-
    end_goals(Head, State, Own, Constants, Goals, Name, Tests).

%!  takes_a_step(+Goals, +Step, -Move) is semidet.
%   In way(X, Y) :- arc(X, Y), the last move leads to Y.
takes_a_step(Goals, step(_, _, _, Body), Goal) :-
    member(Goal, Goals),
    moves_as_in(Body, Goal),
    !.

moves_as_in(Step, (One ; Other)) => moves_as_in(Step, One), moves_as_in(Step, Other).
moves_as_in(Step, Goal) =>
    is_own(Goal),
    \+ functor(Goal, _, 1),
    \+ cycle_check(\+ Goal, _, _),
    indicator(Goal, Predicate),
    once(( subgoal(Step, Moving), indicator(Moving, Predicate) )).

target(Relation, Own, Constants, Target) :-
    nth1(Place, Own, Variable), var(Variable), holds(Relation, Variable),
    !,
    nth1(Place, Constants, Target).

end_goals(Head, State, Own, Constants, Goals, Name, Tests) :-
    foldl(meets_target(State), Own, Constants, Meets, []),
    include(var, Own, Passed),
    variables_outside(Head, [State, Passed], Memory),
    state_tests(Goals, State, Memory, Plain),
    maplist(renaming(State), Own, Constants, Pairs),
    replaced(Pairs, Plain, Shared),
    append(Meets, Shared, All),
    (   All == [], var(State) -> Tests = [] ; named(Name, State, All, Tests) ).

% In way(X, X) the state is the target, and in way(X, Y, X, Y) each of its parts is one.
meets_target(State, Own, Target) -->
    (   { Own == State ; var(Own), holds(State, Own), \+ is_cons(State, _, _) }
    ->  [Own = Target]
    ;   []
    ).

renaming(State, Own, Constant, Own-Constant) :- var(Own), \+ holds(State, Own), !.
renaming(_, _, Constant, Constant-Constant).

% The goals that need nothing but the state and the targets. Unknown holds the variables that
% tell of the search so far, and those that come of a goal which is left out.
state_tests([], _, _, []).
state_tests([Goal|Goals], State, Unknown, Tests) :-
    (   \+ is_beside_the_point(Goal, State), needs_only_the_state(Goal, State, Unknown)
    ->  Tests = [Goal|Rest], state_tests(Goals, State, Unknown, Rest)
    ;   shares_variables(Goal, Unknown)
    ->  variables_outside(Goal, State, More), state_tests(Goals, State, More+Unknown, Tests)
    ;   state_tests(Goals, State, Unknown, Tests)
    ).

% Printing, cuts, marks of visited states, and such goals as halt/0.
is_beside_the_point(Goal, State) :-
    (   Goal == !
    ;   Goal == fail
    ;   does(Goal, Effect, _), memberchk(Effect, [prints, changes])
    ;   uses(Goal, Predicate), marked(Predicate)
    ;   \+ is_harmless(Goal), \+ shares_variables(Goal, State)
    ),
    !.

needs_only_the_state(Goal, _, Unknown) :- \+ shares_variables(Goal, Unknown), !.
needs_only_the_state(Goal, State, Unknown) :-   % it is given the path, and looks only at its end
    holds(Goal, State),
    indicator(Goal, Predicate),
    Predicate = _/1,
    own(Predicate),
    term_variables(Unknown, Variables),
    forall(clause_of(Predicate, Head, Body), ignores(Goal, Variables, Head, Body)).

ignores(Goal, Variables, Head, Body) :-
    (   Goal = Head -> maplist(var, Variables), \+ shares_variables(Variables, Body) ; true ).
