% Clauses that put our moves in the place of a submission's, where several predicates make them.
:- module(pyswip_student_moves, [action_clauses/2, step_clauses/5, is_table_of_estimates/1]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, is_set/1, last/2, member/2, nth0/3]).
:- use_module(build, [is_loop/1, is_undefined/1, replaces_successor/2]).
:- use_module(in_place, [seen_as/1]).
:- use_module(reading).
:- use_module(source).
:- use_module(supplied, [lacks_problem/0]).

%!  action_clauses(+Routine, -Clauses) is nondet.
%   One predicate lists a state's actions, another applies one, and a third may give its cost.
%   The second was seen to give the next states, or else the submission lacks its problem.
action_clauses(Routine, [(Lists :- Move), Applies|Prices]) :-
    ( lacks_problem -> true ; seen_as(applier(Applier)) ),
    may_handle_actions(Routine, Applier/3), \+ gives_a_figure(Applier/3),
    may_handle_actions(Routine, Lister/2), \+ gives_a_figure(Lister/2),
    \+ is_one_step(Lister/2, Applier/3),
    (   Action = To, Prices = []
    ;   may_handle_actions(Routine, Pricer/2), Pricer \== Lister,
        Action = action(To, Cost), Prices = [Price],
        action_clause([Pricer, Action, Cost], To, Price)
    ;   may_handle_actions(Routine, Pricer/3), Pricer \== Applier,
        Action = To, Prices = [Price],
        arc_cost_clause(Pricer, Price)
    ),
    member([One, Other], [[Action, From], [From, Action]]),
    Lists =.. [Lister, One, Other],
    Move = pyswip_student_hooks:watched_move(From, To, Cost),
    action_clause([Applier, One, Other, To], From, Applies).

may_handle_actions(Routine, Name/Arity) :-
    ( lacks_problem -> is_undefined(Name/Arity) ; own(Name/Arity), \+ is_loop(Name/Arity) ),
    \+ usual_name(estimate, Name),
    \+ seen_as(heuristic(Name/Arity, _, _)),
    once(reaches(Routine, Name/Arity)).

% A search that applies each of its own actions as it comes to it is well judged in place, where a
% cap on depth may be meant for its own problem.
is_one_step(Lister, Applier) :- \+ lacks_problem, calls(Caller, Lister), calls(Caller, Applier).

% A clause that calls it adds up one of its arguments, as it would a cost or an estimate.
gives_a_figure(Predicate) :-
    calls(Caller, Predicate),
    rule_of(Caller, _, Body),
    subgoal(Body, Goal), indicator(Goal, Predicate),
    subgoal(Body, _ is Sum), shares_variables(Goal, Sum).

action_clause(Parts, Node, (Head :- pyswip_student_hooks:watched_action(Head, Expected, Node))) :-
    Expected =.. Parts,
    most_general(Expected, Head).

arc_cost_clause(Name, (Head :- pyswip_student_hooks:watched_cost(From, To, Cost))) :-
    Head =.. [Name, From, To, Cost].

%!  step_clauses(+State, +Next, +Cost, +Body, -Clauses) is semidet.
%   Body is a search's step, as the reader gives it. If each kind of move has a predicate of its
%   own, each of those gives a share of our moves.
step_clauses(State, Next, Cost, Body, Clauses), Body = (_ ; _) =>
    findall(Kind, alternative(Body, Kind), Kinds),
    length(Kinds, Count),
    findall(Group,
            ( alternative(Body, Kind), kind_clauses(State, Next, Cost, Kind, Group) ),
            Groups),
    length(Groups, Count),
    findall(Clause, ( nth0(Number, Groups, Group), shared(Number/Count, Group, Clause) ), Clauses),
    findall(Predicate, replaces_successor(Clauses, Predicate), Successors),
    is_set(Successors).
step_clauses(State, Next, Cost, Body, Clauses) => kind_clauses(State, Next, Cost, Body, Clauses).

alternative((One ; Other), Kind) => ( alternative(One, Kind) ; alternative(Other, Kind) ).
alternative(Body, Kind) => Kind = Body.

shared(Share, [(Head :- Hooks:watched_move(From, To, Cost))|Others], Clause) :-
    member(Clause, [(Head :- Hooks:watched_share(Share, From, To, Cost))|Others]).

% In move(S, A), apply(S, A, T), safe(T), the first gives our successor as the action,
% the second passes it on, and the guard lets everything through.
kind_clauses(State, Next, Cost, Body, [(Head :- Move)|Others]) :-
    plain_goals(Body, Goals),
    append(_, [First|Later], Goals),
    is_own(First), compound(First), arg(Place, First, Same), Same == State,
    !,
    Move = pyswip_student_hooks:watched_move(From, To, Price),
    replacing_head(First, [State-From, Cost-Price], To, Head),
    arg(Place, Head, From),
    findall(Clause,
            ( member(Goal, Later),
              \+ is_given_the_path(Goal, State),
              \+ may_keep_visits(Goal),
              (   cost_clause(Goal, State, Next, Cost, First, Clause)
              ->  true
              ;   later_clause(Goal, State, Next, First, Clause)
              ) ),
            Others).

% It is the search's own cycle check, and no part of the problem.
is_given_the_path(\+ Goal, State) => is_given_the_path(Goal, State).
is_given_the_path(Goal, State) =>
    compound(Goal),
    arg(_, Goal, Path), subsumes_term([_|_], Path), Path = [Latest|_], Latest == State.

% A test that changes the database, or reads asserted facts, may be the cycle check too.
may_keep_visits(Goal) :- does(Goal, changes, _).
may_keep_visits(Goal) :- uses(Goal, Predicate), fills(_, Predicate).

% In edge(S, T), cost(S, T, C), the second gives the cost of our arc.
cost_clause(Goal, State, Next, Cost, First, Clause) :-
    var(Cost), \+ holds(First, Cost), holds(First, Next),
    is_own(Goal),
    Goal =.. [Name|Arguments], Arguments == [State, Next, Cost],
    arc_cost_clause(Name, Clause).

later_clause(\+ Guard, _, Next, _, (Head :- fail)) :-
    !,
    is_own(Guard), holds(Guard, Next),
    \+ cycle_check(\+ Guard, _, _),     % the search needs its own member/2
    most_general(Guard, Head).
later_clause(Goal, State, Next, First, (Head :- true)) :-
    is_own(Goal), holds(Goal, Next),
    \+ is_an_estimate(Goal),
    \+ cycle_check(Goal, _, _), \+ cycle_check(\+ Goal, _, _),
    (   holds(First, Next) -> most_general(Goal, Head) ; passing_on(Goal, State, First, Head) ).

is_an_estimate(Goal) :-
    indicator(Goal, Name/Arity),
    Arity > 1,
    (   usual_name(estimate, Name)
    ;   seen_as(heuristic(Name/Arity, _, _))
    ;   Arity == 2, is_table_of_estimates(Name/Arity)
    ).

%!  is_table_of_estimates(+Predicate) is semidet.
%   It has only ground facts, each with one number, which comes last.
is_table_of_estimates(Predicate) :-
    \+ has_rules(Predicate),
    forall(clause_of(Predicate, Head, _),
           ( ground(Head), Head =.. [_|Arguments],
             include(number, Arguments, [H]), last(Arguments, H) )).

passing_on(Goal, State, First, Head) :-
    (   shares_variables(Goal, First)
    ->  replacing_head(Goal, [State-_], _, Head)
    ;   most_general(Goal, Head)
    ).

% Each argument is what Pairs says, or else the successor; one that is spelled out is ignored.
% A move's name, such as pour(From, To), has the successor in each of its open places.
replacing_head(Goal, Pairs, Successor, Head) :-
    Goal =.. [Name|Arguments],
    maplist(replacing_argument(Pairs, Successor), Arguments, New),
    Head =.. [Name|New].

replacing_argument(Pairs, _, Argument, New) :-
    member(Old-Paired, Pairs), Old == Argument,
    !,
    New = Paired.
replacing_argument(_, _, Argument, _) :- ground(Argument), !.
replacing_argument(_, Successor, Argument, New) :-
    copy_term(Argument, New),
    term_variables(New, Places),
    maplist(=(Successor), Places).
