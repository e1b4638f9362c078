% Tells from the samples of a run what a predicate is for. No name is looked at.
:- module(pyswip_student_roles,
          [ successors/1, move_of/4, name_of_move/4, cost_argument/3, varies_only_in/2,
            heuristic/2, fails_on_our_nodes/3 ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(build, [is_filled_by_a_search/1]).
:- use_module(hooks, [is_our_node/1]).
:- use_module(limits, [run_limited/5]).
:- use_module(reading).
:- use_module(samples).

%!  successors(-Successors) is det.
%   Each is a predicate that is called again on its own results, as
%   successor(Predicate, In, Out, Gives). In and Out are numbers of arguments, and Gives is `one`
%   state or a `list` of them. Those asked about the most states come first, and then the outermost.
successors(Successors) :-
    findall(Count-Successor, ( successor(Successor), states_asked(Successor, Count) ), Pairs),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Successors).

successor(Successor) :-
    Successor = successor(Predicate, In, Out, Gives),
    sampled_predicate(Predicate),
    sampled_call(Predicate, 2, _),
    sampled_call(Predicate, 1, First),
    compound(First),
    arg(In, First, State), ground(State),
    arg(Out, First, Open), \+ ground(Open),
    once(( member(Gives, [one, list]), goes_on_from_a_result(Successor) )),
    \+ is_filled_by_a_search(Predicate).

goes_on_from_a_result(Successor) :-
    Successor = successor(Predicate, In, _, _),
    sampled_answer(Predicate, Number, Answer),
    arg(In, Answer, State),
    move_of(Successor, Answer, Next, _),
    Next \== State,
    term_size(State, Size), term_size(Next, NextSize),
    NextSize =< Size,           % what only ever grows is a path or a queue
    sampled_call(Predicate, Later, Call),
    Later > Number,
    arg(In, Call, Asked),
    Asked == Next.

states_asked(successor(Predicate, In, _, _), Count) :-
    aggregate_all(set(State), ( sampled_call(Predicate, _, Call), arg(In, Call, State) ), States),
    length(States, Count).

%!  move_of(+Successor, +Answer, -Next, -Cost) is nondet.
move_of(Successor, Answer, Next, Cost) :-
    Successor = successor(_, _, Out, Gives),
    arg(Out, Answer, Given),
    ground(Given),
    ( Gives == one -> Next = Given ; is_list(Given), member(Next, Given) ),
    ( cost_argument(Successor, Answer, Place) -> arg(Place, Answer, Cost) ; Cost = 1 ).

%!  name_of_move(+Successor, +Answer, -Next, -Name) is nondet.
%   Name is another result of the successor, such as the action that leads to Next.
name_of_move(Successor, Answer, Next, Name) :-
    Successor = successor(Predicate, _, Out, one),
    sampled_call(Predicate, 1, First),
    arg(Place, First, Open), \+ ground(Open),
    Place \== Out,
    arg(Place, Answer, Name), ground(Name), \+ number(Name),
    arg(Out, Answer, Next), ground(Next).

%!  cost_argument(+Successor, +Answer, -Place) is semidet.
%   The cost is the first other argument that the successor binds to a number.
cost_argument(successor(Predicate, _, Out, _), Answer, Place) :-
    sampled_call(Predicate, 1, First),
    arg(Place, Answer, Cost), number(Cost),
    Place \== Out,
    arg(Place, First, Open), var(Open),
    !.

%!  heuristic(+Successor, -Heuristic) is nondet.
%   Heuristic is heuristic(Predicate, In, Out): a predicate that takes a state and gives a number,
%   whose other arguments never change, and which is no part of the successor.
%   The outermost comes first.
heuristic(Successor, heuristic(Predicate, In, Out)) :-
    Successor = successor(Moves, _, _, _),
    findall(State, state_of(Successor, State), States),
    sampled_predicate(Predicate),
    Predicate \== Moves,
    \+ reaches(Predicate, Moves),
    sampled_call(Predicate, 1, First),
    compound(First),
    arg(Out, First, Open), var(Open),
    arg(In, First, State), ground(State), memberchk(State, States),
    once(( sampled_call(Predicate, _, Call), arg(In, Call, Other), Other \== State )),
    once(sampled_answer(Predicate, _, _)),
    forall(sampled_answer(Predicate, _, Answer), ( arg(Out, Answer, H), number(H) )),
    varies_only_in(Predicate, In),
    \+ reaches(Moves, Predicate).

%!  varies_only_in(+Predicate, +In) is semidet.
%   Its calls are all alike but for argument number In.
varies_only_in(Predicate, In) :-
    sampled_call(Predicate, 1, First),
    forall(( sampled_call(Predicate, _, Call), arg(Place, Call, Argument), Place \== In ),
           ( arg(Place, First, Same), Same =@= Argument )).

state_of(Successor, State) :-
    Successor = successor(Predicate, In, _, _),
    sampled_answer(Predicate, _, Answer),
    ( arg(In, Answer, State) ; move_of(Successor, Answer, State, _) ).

%!  fails_on_our_nodes(+Module, -Predicate, -FirstCall) is nondet.
%   In a run on our graph, it was asked about our nodes, and never answered. It may well look inside
%   a state. A test of a list, such as member/2, or of asserted facts, fails for a better reason.
%   Module holds the submission, so that such a test can be put to the proof.
fails_on_our_nodes(Module, Predicate, Call) :-
    sampled_predicate(Predicate),
    \+ fills(_, Predicate),
    once(( sampled_call(Predicate, _, Call), has_our_node(Call) )),
    \+ ( sampled_answer(Predicate, _, Answer), has_our_node(Answer) ),
    (   ground(Call), sampled_call(Predicate, _, Each), arg(_, Each, Argument),
        is_a_collection(Argument)
    ->  finds_no_node(Module, Predicate)
    ;   true
    ).

% It is asked whether a node is in a list, and denies it even of the nodes that are there.
finds_no_node(Module, Name/2) :-
    once(( sampled_call(Name/2, _, Call), Call =.. [Name, Asked, List],
           is_our_node(Asked), is_list(List), has_our_node(List) )),
    Asking = ( sub_term(Node, List), is_our_node(Node), call(Module:Name, Node, List) ),
    EnoughForAShortList = 10 000,
    run_limited(findall(Node, once(Asking), Found), EnoughForAShortList, Found, done([]), _).

has_our_node(Term) :- sub_term(Part, Term), is_our_node(Part), !.

is_a_collection(Term) :- Term == [].
is_a_collection(Term) :- compound(Term), has_our_node(Term).
