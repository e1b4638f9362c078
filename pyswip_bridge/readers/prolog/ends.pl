% Where a search starts and ends: from how the file calls it, and from its other clauses.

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
    indicator(Goal, Predicate),
    calls(Caller, Predicate),
    \+ memberchk(Caller, [Predicate|Seen]),
    \+ reaches(Predicate, Caller),
    rule_of(Caller, Head, Body),
    plain_goals(Body, Goals),
    append(Before, [Calling|_], Goals),
    subgoal(Calling, Found),
    unify_with_occurs_check(Found, Goal),
    (   is_called(Head, [Predicate|Seen]) *-> true ; true ),
    look_up_all(Before).

look_up_all([]).
look_up_all([Goal|Goals]) :-
    (   is_data(Goal), answers(Goal, 20, Answers), Answers \== [] -> member(Goal, Answers) ; true ),
    look_up_all(Goals).

is_data(Goal) :-
    is_own(Goal),
    is_harmless(Goal),
    \+ does(Goal, prints, _),
    \+ ( uses(Goal, Predicate), is_recursive(Predicate) ).

%!  goals(+Frame, +Step, -Goals) is det.
%   Goals is goals(State, Test, Targets, Values): the test that ends the search, the variables in
%   it that the search is given, and the values that each call in the file gives them. It is
%   `doubt` if the search ends on some other condition, such as one on the whole path, or `none`.
goals(Frame, Step, Goals) :-
    Frame = frame(Call, _, _),
    constants(Frame, Call, Constants),
    findall(Constants-End, end(Frame, Step, End), All),
    exclude(is_doubtful, All, Clear),
    distinct_variants(Clear, Ends),
    (   maplist(shared_end(Constants, State), Ends, Bodies), disjunction(Bodies, Body)
    ->  include(holds(Body), Constants, Needed),
        (   Needed == [] -> Values = [[]] ; values_given(Frame, Call, Needed, Values) ),
        Goals = goals(State, Body, Needed, Values)
    ;   All == [] -> Goals = none
    ;   Goals = doubt
    ).

is_doubtful(_-doubt).

shared_end(Constants, State, Constants-goal(State, Body), Body).

% A branch that does not call the driver again, and does not give up.
end_branch(Frame, Head, State, Goals) :-
    copy_term(Frame, frame(Head, State, _)),
    indicator(Head, Driver),
    branch(Driver, Head, Goals),
    \+ ( member(Goal, Goals), indicator(Goal, Driver) ),
    \+ gives_up(Goals).

end(Frame, Step, End) :-
    Frame = frame(Call, _, _),
    constants(Frame, Call, Constants),
    end_branch(Frame, Head, State, Goals),
    constants(Frame, Head, Own),
    catch(( end_tests(Head, State, Own, Constants, Goals, Step, Name, [Test|Tests]),
            conjunction([Test|Tests], Body),
            End = goal(Name, Body) ),
          doubt(_),
          End = doubt).

end_tests(_, _, Own, Constants, Goals, Step, Name, Tests) :-
    takes_a_step(Goals, Step, Relation),
    !,
    target(Relation, Own, Constants, Target),
    Tests = [Name = Target].
end_tests(Head, State, Own, Constants, Goals, _, Name, Tests) :-
    end_goals(Head, State, Own, Constants, Goals, Name, Tests).

% In way(X, Y) :- arc(X, Y), the last move leads to Y.
takes_a_step(Goals, step(_, _, _, Body), Goal) :-
    member(Goal, Goals),
    is_own(Goal),
    \+ functor(Goal, _, 1),
    \+ cycle_check(\+ Goal, _, _),
    subgoal(Body, Moving),
    \+ \+ ( indicator(Goal, Same), indicator(Moving, Same) ),
    !.

target(Relation, Own, Constants, Target) :-
    nth1(Place, Own, Variable), var(Variable), holds(Relation, Variable),
    !,
    nth1(Place, Constants, Target).
target(_, _, _, _) :- throw(doubt(goal)).

end_goals(Head, State, Own, Constants, Goals, Name, Tests) :-
    (   nth1(Place, Own, Same), Same == State, nth1(Place, Constants, Target)
    ->  Meets = [State = Target]
    ;   Meets = []
    ),
    include(var, Own, Passed),
    variables_outside(Head, [State, Passed], Memory),
    partition(is_beside_the_point(State, Memory), Goals, Idle, Relevant),
    variables_outside(Relevant, Head, Locals),
    (   member(Left, Idle), shares_variables(Left, Locals), \+ does(Left, prints, _)
    ->  throw(doubt(goal))                      % it is a part of the test after all
    ;   true
    ),
    maplist(end_goal(State, Memory), Relevant, Plain),
    maplist(renaming(State), Own, Constants, Pairs),
    replaced(Pairs, Plain, Shared),
    append(Meets, Shared, All),
    (   All == [], var(State) -> Tests = [] ; named(Name, State, All, Tests) ).

renaming(State, Own, Constant, Own-Constant) :- var(Own), \+ holds(State, Own), !.
renaming(_, _, Constant, Constant-Constant).

% Printing, cuts, and goals that only build the answer or compare counters.
is_beside_the_point(_, _, Goal) :- ( Goal == ! ; Goal == fail ; does(Goal, prints, _) ), !.
is_beside_the_point(_, _, Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [is, reverse, length, append, assert, assertz, asserta, retractall]),
    !.
is_beside_the_point(State, Memory, Goal) :-
    \+ shares_variables(Goal, State),
    shares_variables(Goal, Memory),
    \+ cycle_check(Goal, _, _),
    \+ cycle_check(\+ Goal, _, _).

end_goal(_, Memory, Goal, Goal) :- \+ shares_variables(Goal, Memory), !.
end_goal(State, Memory, Goal, Goal) :-          % it is given the path, and looks only at the state
    holds(Goal, State),
    indicator(Goal, Predicate),
    Predicate = _/1,
    own(Predicate),
    term_variables(Memory, Variables),
    forall(clause_of(Predicate, Head, Body), ignores(Goal, Variables, Head, Body)),
    !.
end_goal(_, _, _, _) :- throw(doubt(goal)).

ignores(Goal, Variables, Head, Body) :-
    (   Goal = Head -> maplist(var, Variables), \+ shares_variables(Variables, Body) ; true ).
