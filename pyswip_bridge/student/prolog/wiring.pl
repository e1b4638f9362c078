% Which of a work's predicates state its problem, and the clauses that put ours in their place.
% A wiring is a list of such clauses. Each is only a proposal: a trial run decides.

:- dynamic usual/2.             % move, goal, estimate or start; a name
:- dynamic missing/1.           % Name/Arity: called, and not defined

%!  wiring(+Source, +Routine, -Wiring) is nondet.
%   The Source is `book` for the book's own names, `search` for what the reader finds, or `facts`.
wiring(book, Routine, Wiring) :-
    findall(Clause, ( book_clause(Clause), is_used_by(Routine, Clause) ), Book),
    memberchk((Head :- _), Book), functor(Head, после, _),
    with_other_roles(Routine, Book, Wiring).
wiring(search, Routine, Wiring) :-
    read_searches(Searches),
    member(search(Driver, step(State, Next, Cost, Body), _, _), Searches),
    once(( Driver == Routine ; reaches(Routine, Driver) )),
    step_clauses(State, Next, Cost, Body, Moves),
    with_other_roles(Routine, Moves, Wiring).
wiring(facts, Routine, Wiring) :-
    findall(Each, ( candidate(move, Routine, Predicate), move_clause(Predicate, Each) ), Clauses),
    include(has_usual_name(move), Clauses, Usual),
    (   Usual == [] -> member(Clause, Clauses) ; member(Clause, Usual) ),
    with_other_roles(Routine, [Clause], Wiring).

book_clause((после(From, To) :- pyswip_bridge_watch:watched_move(From, To, _))).
book_clause((после(From, To, Cost) :- pyswip_bridge_watch:watched_move(From, To, Cost))).

is_used_by(Routine, (Head :- _)) :- indicator(Head, Predicate), once(reaches(Routine, Predicate)).

:- dynamic searches_read/1.

read_searches(Searches) :- searches_read(Searches), !.
read_searches(Searches) :- searches(Searches), assertz(searches_read(Searches)).

move_clause(Name/2, (Head :- pyswip_bridge_watch:watched_move(From, To, _))) :-
    Head =.. [Name, From, To].
move_clause(Name/3, (Head :- pyswip_bridge_watch:watched_move(From, To, Cost))) :-
    member(Arguments, [[From, To, Cost], [From, Cost, To]]),
    Head =.. [Name|Arguments].

% In move(S, A), apply(S, A, T), safe(T), the first gives our successor as the action,
% the second passes it on, and the guard lets everything through.
step_clauses(State, Next, Cost, Body, [(Head :- Move)|Others]) :-
    plain_goals(Body, Goals),
    append(_, [First|Later], Goals),
    is_own(First), arg(Place, First, Same), Same == State,
    !,
    Move = pyswip_bridge_watch:watched_move(From, To, Price),
    wired_head(First, [State-From, Cost-Price], To, Head),
    arg(Place, Head, From),
    findall(Clause,
            ( member(Goal, Later), later_clause(Goal, State, Next, First, Clause) ),
            Others).

later_clause(\+ Guard, _, Next, _, (Head :- fail)) :-
    !,
    is_own(Guard), holds(Guard, Next),
    \+ cycle_check(\+ Guard, _, _),     % the search needs its own member/2
    general(Guard, Head).
later_clause(Goal, State, Next, First, (Head :- true)) :-
    is_own(Goal), holds(Goal, Next),
    \+ cycle_check(Goal, _, _), \+ cycle_check(\+ Goal, _, _),
    (   holds(First, Next) -> general(Goal, Head) ; passing_on(Goal, State, First, Head) ).

passing_on(Goal, State, First, Head) :-
    (   shares_variables(Goal, First)
    ->  wired_head(Goal, [State-_], _, Head)
    ;   general(Goal, Head)
    ).

general(Goal, Head) :- functor(Goal, Name, Arity), functor(Head, Name, Arity).

% Each argument is what Pairs says, or else the successor; one that is spelled out is ignored.
wired_head(Goal, Pairs, Successor, Head) :-
    Goal =.. [Name|Arguments],
    maplist(wired_argument(Pairs, Successor), Arguments, Wired),
    Head =.. [Name|Wired].

wired_argument(Pairs, _, Argument, Wired) :-
    member(Old-New, Pairs), Old == Argument,
    !,
    Wired = New.
wired_argument(_, Successor, Argument, Wired) :- ( ground(Argument) -> true ; Wired = Successor ).

with_other_roles(Routine, Moves, Wiring) :-
    with_role(estimate, Routine, Moves, WithEstimate),
    with_role(goal, Routine, WithEstimate, WithGoal),
    with_role(start, Routine, WithGoal, Wiring).

% A predicate with a usual name surely has the role. Any other may have it, or none may.
with_role(Role, Routine, Before, Wiring) :-
    findall(Clause,
            ( candidate(Role, Routine, Predicate),
              role_clause(Role, Predicate, Clause),
              Clause = (Head :- _),
              \+ is_replaced(Head, Before),
              is_still_called(Routine, Before, Predicate) ),
            Clauses),
    include(has_usual_name(Role), Clauses, Usual),
    (   Usual \== []
    ->  append(Usual, Before, Wiring)
    ;   guessed(Role, Clauses, Guess), append(Guess, Before, Wiring)
    ).

% A search may well run without our estimate, so that is tried first; without our goal it cannot.
guessed(estimate, Clauses, Guess) :- !, ( member(Clause, Clauses), Guess = [Clause] ; Guess = [] ).
guessed(_, Clauses, Guess) :- ( Guess = [] ; member(Clause, Clauses), Guess = [Clause] ).

has_usual_name(Role, (Head :- _)) :- functor(Head, Name, _), is_usual(Role, Name).

is_usual(Role, Name) :- usual(Role, Name), !.
is_usual(estimate, Name) :-
    member(Stem, [heur, estim, эврист]),
    sub_atom(Name, 0, _, _, Stem),
    !.

is_still_called(Routine, Wiring, Predicate) :-
    once(calls_within(Routine, Wiring, [Routine], Predicate)).

calls_within(Caller, _, _, Predicate) :- calls(Caller, Predicate).
calls_within(Caller, Wiring, Seen, Predicate) :-
    calls(Caller, Name/Arity),
    \+ memberchk(Name/Arity, Seen),
    once(reaches(Name/Arity, Predicate)),
    functor(Head, Name, Arity),
    \+ is_replaced(Head, Wiring),
    calls_within(Name/Arity, Wiring, [Name/Arity|Seen], Predicate).

role_clause(goal, Name/1, (Head :- pyswip_bridge_watch:watched_goal(Node))) :-
    Head =.. [Name, Node].
role_clause(start, Name/1, (Head :- pyswip_bridge_watch:watched_start(Node))) :-
    Head =.. [Name, Node].
role_clause(estimate, Name/3, (Head :- pyswip_bridge_watch:watched_estimate(Node, H))) :-
    holds_places(Name/3),
    !,
    Head =.. [Name, Node, H, 0].        % the goal is then at 0, 0, and h away from this
role_clause(estimate, Name/Arity, (Head :- pyswip_bridge_watch:Hook)) :-
    memberchk(Arity, [2, 3]),
    Name \== f,                 % in the book's IDA* that is g + h
    functor(Head, Name, Arity),
    Head =.. [_|Arguments],
    Hook =.. [watched_estimate|Arguments].

candidate(Role, Routine, Name/Arity) :-
    own(Name/Arity),
    Name/Arity \== Routine,
    once(reaches(Routine, Name/Arity)),
    once(( is_usual(Role, Name) ; may_have(Role, Name/Arity) )).

may_have(Role, Name/Arity) :-
    \+ ( usual(Other, Name), Other \== Role ),
    \+ fills(_, Name/Arity),
    (   missing(Name/Arity) -> Role/Arity \== estimate/3 ; holds_data(Role, Name/Arity) ).

holds_data(Role, Predicate) :-
    \+ has_rules(Predicate),
    forall(clause_of(Predicate, Head, _), ( Role == goal ; ground(Head) )),
    (   Role == estimate
    ->  forall(clause_of(Predicate, Head, _),
               ( Head =.. [_|Arguments], include(number, Arguments, [H]), last(Arguments, H) ))
    ;   true
    ).
holds_data(estimate, Predicate) :- holds_places(Predicate).
holds_data(goal, Name/1) :-
    read_searches(Searches),
    member(search(_, _, _, goals(_, Test, _, _)), Searches),
    subgoal(Test, Goal),
    indicator(Goal, Name/1).

holds_places(Name/3) :-
    \+ has_rules(Name/3),
    once(clause_of(Name/3, _, _)),
    forall(clause_of(Name/3, Head, _),
           ( Head =.. [_, Node, X, Y], atom(Node), number(X), number(Y) )).

% Whether it asks for moves again and again.
is_searching(Predicate) :-
    own(Predicate),
    once(( is_recursive(Predicate) ; calls(Predicate, repeat/0) )),
    candidate(move, Predicate, _/Arity),
    memberchk(Arity, [2, 3]),
    !.
