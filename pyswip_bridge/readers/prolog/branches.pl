% Lays a recursive predicate's clauses out as plain lists of goals, one for each way through them.
% The recursive predicate at the heart of a search is called its driver.
:- module(reader_branches,
    [branch/3, collection/3, collects/1, cycle_check/3, driver/1, gives_up/1, grows_backwards/1,
     is_relation/1, plain_goals/2, recursive_branch/2]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, last/2, member/2, select/3]).
:- use_module(answers, [outcome/2]).
:- use_module(calls,
    [calls/2, clause_of/3, does/3, has_rules/1, indicator/2, is_harmless/1, is_own/1,
     is_recursive/1, only_prints/1, own/1, reaches/2, rule_of/3, subgoal/2, uses/2]).
:- use_module(terms,
    [argument_of/3, holds/2, is_cons/3, part_of/2, replaced/3, shares_variables/2]).

%!  driver(-Predicate) is nondet.
%   A recursive predicate. Of several that call each other, it is the way in.
driver(Predicate) :-
    own(Predicate),
    is_recursive(Predicate),
    once(is_way_in(Predicate)).

is_way_in(Predicate) :- calls(Predicate, Predicate).
is_way_in(Predicate) :-
    \+ ( in_cycle_with(Predicate, Other), calls(Other, Other) ),
    (   in_cycle_with(Predicate, Entered),
        calls(Caller, Entered),
        \+ in_cycle_with(Predicate, Caller)
    ->  Entered == Predicate
    ;   setof(Other, in_cycle_with(Predicate, Other), [Predicate|_])
    ).

in_cycle_with(Predicate, Other) :- reaches(Predicate, Other), once(reaches(Other, Predicate)).

%!  branch(+Driver, -Head, -Goals) is nondet.
%   Unifications are done, and the helpers that only handle paths are unfolded. A findall/3 or
%   its like becomes collect(Template, Goals, Written).
branch(Driver, Head, Goals) :-
    clause_of(Driver, Head, Body),
    phrase(laid_out(Body, [Driver]), Goals).

% Open holds the predicates that are being unfolded; the driver is the last.
laid_out(Goal, _) --> { var(Goal) }, !, [call(Goal)].
laid_out(true, _) --> !.
laid_out(_:Goal, Open) --> !, laid_out(Goal, Open).
laid_out(_^Goal, Open) --> !, laid_out(Goal, Open).
laid_out((One, Other), Open) --> !, laid_out(One, Open), laid_out(Other, Open).
laid_out(One = Other, _) --> !, { unify_with_occurs_check(One, Other) }.
laid_out(not(Goal), _) --> !, [\+ Goal].
laid_out(Goal, Open) -->
    { collection(Goal, Template, Inner) },
    !,
    { phrase(laid_out(Inner, Open), Goals) },
    [collect(Template, Goals, Goal)].
laid_out(Choice, Open) -->
    { is_choice(Choice), leads_on(Choice, Open) },
    !,
    { alternative(Choice, Goal) },
    laid_out(Goal, Open).
laid_out(Goal, Open) -->
    { indicator(Goal, Helper), \+ memberchk(Helper, Open), unfolds(Helper, Open) },
    !,
    { clause_of(Helper, Head, Body), unify_with_occurs_check(Head, Goal) },
    laid_out(Body, [Helper|Open]).
laid_out(Goal, _) --> [Goal].

%!  collection(+Goal, -Template, -Inner) is semidet.
collection(findall(Template, Goal, _), Template, Goal).
collection(findall(Template, Goal, _, _), Template, Goal).
collection(bagof(Template, Goal, _), Template, Goal).
collection(setof(Template, Goal, _), Template, Goal).

is_choice((_ ; _)).
is_choice((_ -> _)).
is_choice(once(_)).

alternative((If -> Then ; Else), Goal) => ( Goal = (If, Then) ; Goal = (\+ If, Else) ).
alternative((One ; Other), Goal) => ( Goal = One ; Goal = Other ).
alternative((If -> Then), Goal) => Goal = (If, Then).
alternative(once(Inner), Goal) => Goal = Inner.

leads_on(Choice, Open) :- last(Open, Driver), uses(Choice, Driver), !.
leads_on(Choice, _) :- subgoal(Choice, Goal), collection(Goal, _, _), !.

unfolds(Helper, Open) :-
    own(Helper),
    \+ calls(Helper, Helper),
    last(Open, Driver),
    once(is_part_of_search(Helper, Driver)).

is_part_of_search(Helper, Driver) :- reaches(Helper, Driver).
is_part_of_search(Helper, Driver) :- collects(Helper), \+ collects(Driver).
is_part_of_search(Helper, _) :-
    has_rules(Helper),
    findall(Head-Body, clause_of(Helper, Head, Body), [Head-Body]),
    takes_visited(Head, Body).
is_part_of_search(Helper, _) :-
    once(clause_of(Helper, _, _)),
    forall(clause_of(Helper, Head, Body), handles_paths(Head, Body)).

%!  collects(+Predicate) is semidet.
collects(Predicate) :- rule_of(Predicate, _, Body), subgoal(Body, Goal), collection(Goal, _, _), !.

% As push(X, Stack, [X|Stack]) does, or prolong([X|T], [Y,X|T]), or extend([X|T], Y).
handles_paths(Head, true) :-
    !,
    Head =.. [_|Arguments],
    select(List, Arguments, [One, Other]),
    is_cons(List, First, Rest),
    var(First), var(Rest),
    ( [One, Other] == [First, Rest] ; [One, Other] == [Rest, First] ),
    !.
handles_paths(Head, Body) :-
    plain_goals(Body, Goals),
    part_of(Path, Head),
    is_cons(Path, State, Rest),
    var(Rest),
    append(Earlier, Later, Goals),
    shares_variables(State, Earlier),
    (   Later = [Check|_], cycle_check(Check, _, Visited), ( Visited == Rest ; Visited == Path )
    ;   argument_of(Head, _, Old), holds(Old, Path), argument_of(Head, _, New), New \== Old,
        part_of(Longer, New), is_cons(Longer, _, Tail), Tail == Path
    ),
    !.

% An argument that serves only to be checked against is a list of visited states.
takes_visited(Head, Body) :-
    plain_goals(Body, Goals),
    select(Check, Goals, Others),
    cycle_check(Check, _, List),
    ( Visited = List ; is_cons(List, _, Visited) ),
    var(Visited),
    Head =.. [_|Arguments],
    select(Same, Arguments, Rest), Same == Visited,
    \+ holds(Rest+Others, Visited),
    !.

%!  plain_goals(+Body, -Goals) is semidet.
%   The goals of a conjunction, with its unifications done.
plain_goals(Body, Goals) :- phrase(plain_goal(Body), Goals).

plain_goal(Goal) --> { var(Goal) }, !, [call(Goal)].
plain_goal((One, Other)) --> !, plain_goal(One), plain_goal(Other).
plain_goal(One = Other) --> !, { unify_with_occurs_check(One, Other) }.
plain_goal(not(Goal)) --> !, [\+ Goal].
plain_goal(Goal) --> [Goal].

%!  cycle_check(+Goal, -State, -Visited) is semidet.
%   The goal says that State is not in the list Visited, whatever it calls membership.
cycle_check(\+ Test, State, Visited) :-
    compound(Test),
    compound_name_arguments(Test, Name, Arguments),
    (   memberchk(Name, [member, memberchk, ord_memberchk])
    ->  Arguments = [State, Visited]
    ;   Name == get_assoc
    ->  Arguments = [State, Visited, _]
    ;   is_own(Test),
        ( Arguments = [State, Visited] ; Arguments = [Visited, State] ),
        answers_as_member(Test, State, Visited)
    ),
    !.
cycle_check(Test, State, Visited) :-
    is_own(Test),
    Test =.. [_, State, Visited],
    answers_as_member(\+ Test, State, Visited).

answers_as_member(Test, State, Visited) :-
    is_harmless(Test),
    \+ does(Test, prints, _),
    forall(member(Sample-Expected, [[]-false, [b]-false, [a]-true, [b, a]-true]),
           ( replaced([State-a, Visited-Sample], Test, Trial), outcome(Trial, Expected) )).

%!  recursive_branch(+Driver, -Branch) is nondet.
%   recursive(Head, Call, Goals) is a branch that calls the driver again, at '$recursion'. Where
%   that call comes before the step, the path grows on the way back, so the two change places.
recursive_branch(Driver, Branch) :-
    branch(Driver, Head, All),
    once(( append(Before, [Call|After], All), indicator(Call, Driver) )),
    (   grows_on_return(Driver, Head, Before, Call, After)
    ->  append(Before, After, Goals), Branch = recursive(Call, Head, Goals)
    ;   append(Before, ['$recursion'|After], Goals), Branch = recursive(Head, Call, Goals)
    ).

%!  grows_backwards(+Driver) is semidet.
%   The search calls itself first, and makes its move on the way back.
grows_backwards(Driver) :-
    branch(Driver, Head, Goals),
    once(( append(Before, [Call|After], Goals), indicator(Call, Driver) )),
    grows_on_return(Driver, Head, Before, Call, After),
    !.

grows_on_return(Driver, Head, Before, Call, [Step|_]) :-
    \+ ( member(Goal, Before), is_relation(Goal) ),
    is_relation(Step),
    \+ uses(Step, Driver),
    argument_of(Head, Place, Next), var(Next), holds(Step, Next),
    argument_of(Call, Place, State), var(State), holds(Step, State),
    \+ ( argument_of(Call, Other, Rest), arg(Other, Head, List), is_cons(List, Item, Tail),
         Tail == Rest, Item \== Next ),             % that would be a fold over a list
    !.

%!  is_relation(+Goal) is semidet.
%   The goal asks a predicate of the program's that does more than print.
is_relation(collect(_, _, Written)) :- !, is_relation(Written).
is_relation(Goal) :- subgoal(Goal, Inner), is_own(Inner), \+ only_prints(Inner), !.

%!  gives_up(+Goals) is semidet.
%   The branch cuts and then fails.
gives_up(Goals) :-
    append(_, [Cut|Later], Goals),
    Cut == !,
    ( memberchk(fail, Later) ; memberchk(false, Later) ),
    !.
