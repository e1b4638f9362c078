% Lets a search take our nodes, though its clauses spell out the shape of its own states.
%
% Three changes of build.pl do that:
%   - own_goal(Predicate, Pattern): a clause of Predicate that ends on a state of that Pattern,
%     as path(jugs(2, _), ...) does, asks our goal test instead, and a body that spells out
%     that state gets our goal;
%   - own_start(State): a clause that starts a search from that State starts from ours;
%   - state_shape(Shape): a term such as jugs(A, B), whose parts are only passed on together,
%     becomes one variable.
:- module(pyswip_student_patterns, [pattern_change/2, without_patterns/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(reading).

%!  pattern_change(+Search, -Change) is nondet.
%   Search is as the reader gives it.
pattern_change(search(Driver, _, _, goals(State, Test, _, _)), own_goal(Driver, Pattern)) :-
    subgoal(Test, Goal),
    subsumes_term(_ = _, Goal),
    Goal = (Tested = Pattern),
    Tested == State,
    nonvar(Pattern),
    \+ \+ ( clause_of(Driver, Head, Body), without_goal(Driver, Pattern, (Head :- Body), _) ).
pattern_change(search(_, _, [Start], _), own_start(Start)) :-
    \+ \+ ( rule_of(_, Head, Body), with_ours_for(Start, watched_start, (Head :- Body), _) ).
pattern_change(search(_, step(State, _, _, Body), _, _), state_shape(Shape)) :-
    once(( subgoal(Body, Move), is_own(Move), compound(Move),
           arg(Place, Move, Same), Same == State,
           indicator(Move, Predicate), clause_of(Predicate, Head, _),
           arg(Place, Head, Example), shape_of(Example, Shape) )).

shape_of(List, Shape), is_list(List) => List = [_, _|_], same_length(List, Shape).
shape_of([_|_], _) => fail.
shape_of(Term, Shape) => compound(Term), functor(Term, Name, Arity), functor(Shape, Name, Arity).

%!  without_patterns(+Changes, +Clause, -Opened) is det.
without_patterns(Changes, Clause, Opened) :-
    ( Clause = (_ :- _) -> Rule = Clause ; Rule = (Clause :- true) ),
    foldl(opened, Changes, Rule, New),
    ( New == Rule -> Opened = Clause ; Opened = New ).

opened(own_goal(Driver, Pattern), Rule, New) :- without_goal(Driver, Pattern, Rule, New), !.
opened(own_start(Start), Rule, New) :- with_ours_for(Start, watched_start, Rule, New), !.
opened(state_shape(Shape), Rule, New) :-
    sub_term(Part, Rule),
    Part =@= Shape,
    replaced([Part-_], Rule, Next),
    \+ shares_variables(Part, Next),
    Next = (Head :- _), nonvar(Head),
    \+ ( Rule = (_ :- Body), subgoal(Body, Goal), Goal == Part ),
    !,
    opened(state_shape(Shape), Next, New).
opened(_, Rule, Rule).

without_goal(Driver, Pattern, (Head :- Body), (NewHead :- Test, NewBody)) :-
    indicator(Head, Driver),
    \+ uses(Body, Driver),
    compound(Head),
    arg(_, Head, Argument),
    sub_term(Part, Argument),
    Part =@= Pattern,
    replaced([Part-Node], Head-Body, NewHead-NewBody),
    \+ shares_variables(Part, NewBody),
    Test = pyswip_student_hooks:watched_goal(Node),
    !.
without_goal(_, Goal, Rule, New) :- with_ours_for(Goal, watched_goal, Rule, New).

% The body asks the hook for our node, and uses that wherever it spelled out the state.
with_ours_for(State, Hook, (Head :- Body), (Head :- pyswip_student_hooks:Asking, NewBody)) :-
    ground(State),
    \+ number(State), State \== [],     % these stand in a clause for other things too
    holds(Body, State),
    \+ ( subgoal(Body, Goal), Goal == State ),
    replaced([State-Node], Body, NewBody),
    Asking =.. [Hook, Node].
