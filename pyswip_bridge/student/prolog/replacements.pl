% Proposes which of a submission's predicates state its problem, as clauses that put ours in their
% place. Each list of such replacements is only a proposal: a trial run decides.
:- module(pyswip_student_replacements,
          [ forget_proposals/0, replacements/3, estimate_clause/4, is_still_called/3 ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(build).
:- use_module(in_place, [has_answered/0, matches_seen_state/1, seen_as/1]).
:- use_module(moves).
:- use_module(patterns).
:- use_module(reading).
:- use_module(source).
:- use_module(supplied, [lacks_problem/0]).

:- dynamic searches_read/1.

%!  forget_proposals is det.
forget_proposals :- retractall(searches_read(_)).

%!  replacements(+Source, +Routine, -Replacements) is nondet.
%   Source says how the successor is found: `book` by the book's name for it, `search` by reading
%   the search, `seen` by a run of the submission, `facts` by a usual name or as any table of facts.
%   `actions` is for moves that are listed and then applied. With `none` it is left alone.
replacements(book, Routine, Replacements) :-
    findall(Clause, ( book_clause(Clause), is_used_by(Routine, Clause) ), Book),
    Book \== [],
    with_other_roles(Routine, Book, Replacements).
replacements(search, Routine, Replacements) :-
    read_searches(Searches),
    member(Read, Searches),
    with_a_step(Read, Search),
    Search = search(Driver, step(State, Next, Cost, Body), _, _),
    once(( Driver == Routine ; reaches(Routine, Driver) )),
    step_clauses(State, Next, Cost, Body, Moves),
    with_other_roles(Routine, Moves, Clauses),
    findall(Change, pattern_change(Search, Change), Changes),
    append(Clauses, Changes, Replacements).
replacements(seen, Routine, Replacements) :-
    seen_as(successor(Clause)),
    is_used_by(Routine, Clause),
    with_other_roles(Routine, [Clause], Replacements).
replacements(facts, Routine, Replacements) :-
    findall(Each, ( candidate(move, Routine, Predicate), move_clause(Predicate, Each) ), Clauses),
    include(has_usual_name(move), Clauses, Usual),
    (   Usual == [] -> member(Clause, Clauses) ; member(Clause, Usual) ),
    with_other_roles(Routine, [Clause], Replacements).
replacements(actions, Routine, Replacements) :-
    most_action_proposals(Most),
    findall(Left-Each,
            limit(Most, ( action_clauses(Routine, Moves), with_other_roles(Routine, Moves, Each),
                          left_undefined(Routine, Each, Left) )),
            Pairs),
    keysort(Pairs, Sorted),
    Sorted = [Fewest-_|_],
    member(Fewest-Replacements, Sorted).
replacements(none, Routine, Replacements) :-
    with_other_roles(Routine, [], Replacements).

most_action_proposals(400).     % enough for every way to give roles to six unknown predicates

left_undefined(Routine, Replacements, Count) :-
    findall(Name, ( is_undefined(Name/Arity), functor(Head, Name, Arity),
                    \+ is_replaced(Head, Replacements), once(reaches(Routine, Name/Arity)) ),
            Names),
    length(Names, Count).

% A move may be told more than a state, such as the sizes of the jugs. That keeps the reader from
% stating the problem, but our moves can ignore it.
with_a_step(search(Driver, doubt(parameter(Doubted)), Starts, Goals), Search) =>
    Search = search(Driver, step(State, Next, none, Move), Starts, Goals),
    reading(Driver, reading(_, Frame, _, _)),
    copy_term(Frame, frame(Head, State, _)),
    copy_term(Frame, frame(Again, Next, _)),
    indicator(Doubted, Successor),
    once(( clause_of(Driver, Head, Body), subgoal(Body, Move), indicator(Move, Successor),
           subgoal(Body, Again), holds(Move, State), holds(Move, Next) )),
    term_variables(Move, Variables),
    include(holds(Head), Variables, Passed),
    exclude(holds(State-Next), Passed, Parameters),
    maplist(=(ignored), Parameters).
with_a_step(Read, Search) => Search = Read.

book_clause((после(From, To) :- pyswip_student_hooks:watched_move(From, To, _))).
book_clause((после(From, To, Cost) :- pyswip_student_hooks:watched_move(From, To, Cost))).

is_used_by(Routine, (Head :- _)) :- indicator(Head, Predicate), once(reaches(Routine, Predicate)).

read_searches(Searches) :- searches_read(Searches), !.
read_searches(Searches) :- searches(Searches), assertz(searches_read(Searches)).

move_clause(Name/2, (Head :- pyswip_student_hooks:watched_move(From, To, _))) :-
    Head =.. [Name, From, To].
move_clause(Name/2, (Head :- pyswip_student_hooks:watched_moves(From, Shape, Items))) :-
    Head =.. [Name, From, Items],
    once(( clause_of(Name/2, Fact, true), Fact =.. [_, Node, [Example|_]], atomic(Node) )),
    item_shape(Example, Shape).
move_clause(Name/3, (Head :- pyswip_student_hooks:watched_move(From, To, Cost))) :-
    member(Arguments, [[From, To, Cost], [From, Cost, To]]),
    Head =.. [Name|Arguments].
move_clause(Name/4, (Head :- pyswip_student_hooks:watched_move(From, To, Cost))) :-
    % One more argument names the move, or is a parameter that the search passes on unread.
    member(Arguments, [[From, To, To, Cost], [From, To, Cost, ignored]]),
    Head =.. [Name|Arguments].

% An item of a list of neighbours is a node, or a pair of a node and a cost, such as b-4.
item_shape(Example, Shape), atomic(Example) => Shape = item(To, _, To).
item_shape(Example, Shape) =>
    findall(Part, ( sub_term(Part, Example), atomic(Part), Part \== [] ), [One, Other]),
    ( number(Other) -> Pairs = [One-To, Other-Cost] ; Pairs = [One-Cost, Other-To] ),
    One \== Other,
    replaced(Pairs, Example, Item),
    Shape = item(To, Cost, Item).

with_other_roles(Routine, Moves, Replacements) :-
    with_role(estimate, Routine, Moves, WithEstimate),
    with_role(goal, Routine, WithEstimate, WithGoal),
    with_role(start, Routine, WithGoal, Replacements).

% A predicate surely has the role if it was seen in it, or has a usual name. Any other may have it.
with_role(estimate, Routine, Before, [Clause|Before]) :-
    seen_as(heuristic(Predicate, In, Out)),
    is_still_called(Routine, Before, Predicate),
    !,
    estimate_clause(Predicate, In, Out, Clause).
with_role(Role, Routine, Before, Replacements) :-
    findall(Clause,
            ( candidate(Role, Routine, Predicate),
              role_clause(Role, Predicate, Clause),
              Clause = (Head :- _),
              \+ is_replaced(Head, Before),
              is_still_called(Routine, Before, Predicate) ),
            Clauses),
    include(has_usual_name(Role), Clauses, Usual),
    (   Usual \== []
    ->  append(Usual, Before, Replacements)
    ;   guessed(Role, Clauses, Guess), append(Guess, Before, Replacements)
    ).

%!  estimate_clause(+Predicate, +In, +Out, -Clause) is det.
%   Clause gives our estimate of the node in argument number In, as argument number Out.
estimate_clause(Name/Arity, In, Out, (Head :- pyswip_student_hooks:watched_estimate(Node, H))) :-
    functor(Head, Name, Arity),
    arg(In, Head, Node),
    arg(Out, Head, H).

% A search may well run without our estimate, so that is tried first; without our goal it cannot.
guessed(estimate, Clauses, Guess) :- !, ( member(Clause, Clauses), Guess = [Clause] ; Guess = [] ).
guessed(_, Clauses, Guess) :- ( Guess = [] ; member(Clause, Clauses), Guess = [Clause] ).

has_usual_name(Role, (Head :- _)) :- functor(Head, Name, _), usual_name(Role, Name).

%!  is_still_called(+Routine, +Replacements, +Predicate) is semidet.
is_still_called(Routine, Replacements, Predicate) :-
    once(calls_within(Routine, Replacements, [Routine], Predicate)).

calls_within(Caller, _, _, Predicate) :- calls(Caller, Predicate).
calls_within(Caller, Replacements, Seen, Predicate) :-
    calls(Caller, Name/Arity),
    \+ memberchk(Name/Arity, Seen),
    once(reaches(Name/Arity, Predicate)),
    functor(Head, Name, Arity),
    \+ is_replaced(Head, Replacements),
    calls_within(Name/Arity, Replacements, [Name/Arity|Seen], Predicate).

role_clause(goal, Name/1, (Head :- pyswip_student_hooks:watched_goal(Node))) :-
    Head =.. [Name, Node].
role_clause(start, Name/1, (Head :- pyswip_student_hooks:watched_start(Node))) :-
    Head =.. [Name, Node].
role_clause(estimate, Name/Arity, (Head :- pyswip_student_hooks:Hook)) :-
    memberchk(Arity, [2, 3]),
    functor(Head, Name, Arity),
    Head =.. [_|Arguments],
    Hook =.. [watched_estimate|Arguments].

candidate(Role, Routine, Name/Arity) :-
    own(Name/Arity),
    Name/Arity \== Routine,
    once(reaches(Routine, Name/Arity)),
    once(( usual_name(Role, Name) ; may_have(Role, Name/Arity) )).

may_have(_, Predicate) :- is_undefined(Predicate), !, lacks_problem.
may_have(Role, Name/Arity) :-
    \+ fills(_, Name/Arity),
    holds_data(Role, Name/Arity),
    \+ holds_no_state(Name/Arity).

% A run has shown what the states are, so a fact such as width(5) is neither start nor goal.
holds_no_state(Name/1) :-
    has_answered,
    \+ ( clause_of(Name/1, Head, _), arg(1, Head, Value), matches_seen_state(Value) ).

holds_data(estimate, Predicate) :- !, is_table_of_estimates(Predicate).
holds_data(Role, Predicate) :-
    \+ has_rules(Predicate),
    forall(clause_of(Predicate, Head, _), ( Role == goal ; ground(Head) )),
    \+ ( Role == move, Predicate = _/2, is_table_of_estimates(Predicate) ).    % that is no graph
holds_data(goal, Name/1) :-
    read_searches(Searches),
    member(search(_, _, _, goals(_, Test, _, _)), Searches),
    subgoal(Test, Goal),
    indicator(Goal, Name/1).
