% What a watched program's own successor, goal test, estimate and start are replaced by.
:- module(pyswip_student_hooks,
          [ watched_move/3, watched_moves/3, watched_goal/1, watched_estimate/2,
            watched_estimate/3, watched_start/1, at_place/1, raised_at/2, start_run/5, report/1,
            place_of_error/1, is_our_node/1, unknown/1, watched_action/3, watched_cost/3,
            watched_share/4 ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(reading, [clause_of/3, has_rules/1]).

:- dynamic node/4.              % Hash, Node, 1 if it is a goal, H
:- dynamic moves/3.             % Hash, Node, a list of [Next, Cost]

% The run in hand. Its counts outlive backtracking and errors.
% run(Start, Target, More, MostEvents, StopsAtEvents, MostExpansions, Events, Expansions)
run(Run) :- nb_getval('$watched', Run).

%!  start_run(+Table, +Start, +Target, +More, +Bounds) is det.
%   Table is [Nodes, Moves]. More is a closure that gives more of the table, or `none`.
start_run(Table, Start, Target, More, [MostEvents, Stops, MostExpansions]) :-
    retractall(node(_, _, _, _)),
    retractall(moves(_, _, _)),
    add_table(Table),
    forall(( member(Key, [event, asked, raised]), recorded(Key, _, Record) ), erase(Record)),
    nb_setval('$watched', run(Start, Target, More, MostEvents, Stops, MostExpansions, 0, 0)),
    nb_setval('$place', nowhere).

%!  report(-Report) is det.
%   What the run in hand has done so far.
report([Expansions, Asked, Events, Raised]) :-
    run(run(_, _, _, _, _, _, _, Expansions)),
    findall(What, recorded(asked, What), Asked),
    findall(Event, recorded(event, Event), Events),
    place_of_error(Raised).

%!  place_of_error(-Place) is det.
%   Where the latest error arose, or `nowhere`.
place_of_error(Place) :- ( recorded(raised, Found) -> Place = Found ; Place = nowhere ).

add_table([Nodes, Moves]) :-
    forall(( member([Node, IsGoal, H], Nodes), term_hash(Node, Hash) ),
           assertz(node(Hash, Node, IsGoal, H))),
    forall(( member([Node, Onward], Moves), term_hash(Node, Hash) ),
           assertz(moves(Hash, Node, Onward))).

moves_of(Node, Moves) :- term_hash(Node, Hash), moves(Hash, Node, Found), !, Moves = Found.
moves_of(Node, Moves) :-
    run(run(_, _, More, _, _, _, _, _)),
    More \== none,
    call(More, [[Node]], Table),
    add_table(Table),
    term_hash(Node, Hash),
    moves(Hash, Node, Moves),
    !.
moves_of(_, []).

known(Node, IsGoal, H) :- ground(Node), term_hash(Node, Hash), node(Hash, Node, IsGoal, H), !.

%!  is_our_node(@Term) is semidet.
is_our_node(Term) :- atom(Term), known(Term, _, _).

%!  at_place(+Place) is det.
%   The next call is written there: at [File, Offset].
at_place(Place) :- b_setval('$place', Place).

%!  raised_at(+Place, +Error) is erroneous.
%   Notes where the Error arose, the latest first, and throws it on.
raised_at(Place, Error) :- recorda(raised, Place), throw(Error).

%!  unknown(+Goal) is erroneous.
%   Nothing defines Goal. A problem's predicates are asked about nodes, or for a figure such as
%   a depth limit, and a search's helpers about lists, so it is noted which this looks like.
unknown(Goal) :-
    functor(Goal, Name, Arity),
    (   ( sub_term(Node, Goal), is_our_node(Node) ; Arity == 1, \+ ground(Goal) ),
        \+ ( sub_term(Part, Goal), is_list(Part) ),
        \+ is_misspelt(Name/Arity)
    ->  asked(unknown_of_the_problem)
    ;   true
    ),
    throw(error(existence_error(procedure, Name/Arity), _)).

is_misspelt(Name/Arity) :-
    ( has_rules(Meant/Arity) ; current_predicate(system:Meant/Arity) ),
    dwim_match(Name, Meant).

%!  watched_action(?Goal, ?Expected, ?Node) is semidet.
%   Goal applies one of our actions, or asks its cost. Unless it is as Expected, with one of our
%   nodes for Node, its predicate was meant for something else.
watched_action(Goal, Expected, Node) :-
    (   Goal = Expected, is_our_node(Node)
    ->  true
    ;   functor(Goal, Name, Arity), \+ clause_of(Name/Arity, _, _),
        unknown(Goal)
    ).

%!  watched_move(?From, ?To, ?Cost) is nondet.
%   Arcs are directed, so a program that also looks for them backwards finds none that way.
%   Asking about one arc is no expansion, though it may be how the target is reached.
watched_move(From, To, Cost) :-
    ground(From),
    b_getval('$place', Place),
    moves_of(From, Moves),
    (   ground(To)
    ->  watched_cost(From, To, Cost),
        (   run(run(_, To, _, _, _, _, _, _)) -> note([reach, From, Place, 0, Cost]) ; true )
    ;   expansion(From, Place, Number),
        (   member([To, Cost], Moves), note([move, To, Place, Number, Cost])
        ;   note([done, From, Place, Number, 0]), fail
        )
    ).

%!  watched_share(+Share, ?From, ?To, ?Cost) is nondet.
%   Our moves are dealt out among Count predicates, and Share is Number/Count, from 0.
%   Only the first of them counts as an expansion.
watched_share(Number/Count, From, To, Cost) :-
    ( Number =:= 0 -> watched_move(From, To, Cost) ; watched_cost(From, To, Cost) ),
    term_hash(From-To, Hash),
    Hash mod Count =:= Number.

%!  watched_cost(+From, ?To, ?Cost) is nondet.
watched_cost(From, To, Cost) :-
    ground(From),
    moves_of(From, Moves),
    ( is_backwards(From, To, Moves) -> asked(arc_backwards) ; true ),
    member([To, Cost], Moves).

is_backwards(From, To, Moves) :-
    is_our_node(To),
    \+ memberchk([To, _], Moves),
    moves_of(To, Back),
    memberchk([From, _], Back).

%!  watched_moves(+From, +Shape, ?Items) is semidet.
%   Items has an item for each move. Shape is item(To, Cost, Item), and says how one is written.
watched_moves(From, item(To, Cost, Item), Items) :-
    ground(From),
    findall(Item, watched_move(From, To, Cost), Items).

expansion(Node, Place, Count) :-
    run(Run),
    Run = run(_, _, _, _, _, Most, _, Count),
    (   Count < Most -> true ; throw(watched(expansions)) ),
    note([expand, Node, Place, Count, 0]),
    OneMore is Count + 1,
    nb_setarg(8, Run, OneMore).

%!  watched_goal(?Node) is semidet.
watched_goal(Node) :-
    \+ ground(Node),
    !,
    asked(target),
    run(run(_, Node, _, _, _, _, _, _)).
watched_goal(Node) :-
    b_getval('$place', Place),
    (   known(Node, 1, _)
    ->  note([goal, Node, Place, 0, 0])
    ;   note([test, Node, Place, 0, 0]), fail
    ).

%!  watched_estimate(+Node, ?H) is semidet.
%   A path stands for its latest node, and anything else gets 0. Both are noted, since the program
%   may then have wanted more than an estimate.
watched_estimate(_, H) :-
    is_list(H),                 % it is some other predicate, such as a member/2 that was forgotten
    !,
    throw(error(type_error(number, H), _)).
watched_estimate(Path, H) :-
    \+ known(Path, _, _),
    subsumes_term([_|_], Path), Path = [Node|_], known(Node, _, _),
    !,
    asked(estimate_of_no_node),
    watched_estimate(Node, H).
watched_estimate(Node, H) :-
    b_getval('$place', Place),
    (   known(Node, _, Found)
    ->  asked(estimate), note([estimate, Node, Place, 0, Found])
    ;   asked(estimate_of_no_node), Found = 0
    ),
    H = Found.

%!  watched_estimate(+One, +Other, ?H) is semidet.
%   An estimate that is given the goal as well, on either side.
watched_estimate(One, Other, H) :-
    run(run(_, Target, _, _, _, _, _, _)),
    (   One == Target -> watched_estimate(Other, H) ; watched_estimate(One, H) ).

%!  watched_start(?Start) is semidet.
watched_start(Start) :- run(run(Start, _, _, _, _, _, _, _)).

note(Event) :-
    run(Run),
    Run = run(_, _, _, Most, Stops, _, Count, _),
    (   Count < Most
    ->  recordz(event, Event), OneMore is Count + 1, nb_setarg(7, Run, OneMore)
    ;   Stops == true
    ->  throw(watched(events))
    ;   true
    ).

asked(What) :- ( recorded(asked, What) -> true ; recordz(asked, What) ).
