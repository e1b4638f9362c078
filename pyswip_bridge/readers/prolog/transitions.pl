% Finds where a recursive predicate holds its state, and which term is the next one.
%
% In transition(Head, Places, State, Next, Goals, Memory, Onward), Places are the head's arguments
% that hold State, Goals lead from it to Next, Memory holds what the search knows besides, and
% Onward is what it hands on.
:- module(reader_transitions,
    [asks_about/2, before_recursion/2, collected_move/4, collecting_transition/2, constants/3,
     frame/3, transitions/2]).
:- set_module(base(system)).

:- use_module(library(apply), [include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3]).
:- use_module(branches, [collection/3, cycle_check/3, is_relation/1]).
:- use_module(calls, [is_marked/1, is_own/1, only_prints/1, subgoal/2]).
:- use_module(terms,
    [argument_of/3, holds/2, is_cons/3, part_of/2, replaced/3, shares_variables/2,
     variables_outside/3]).

%!  transitions(+Branches, -Transitions) is semidet.
%   Fails if the predicate is no search, but only walks a list or counts.
transitions(Branches, Transitions) :-
    member(Branch, Branches),
    checked(Branch, Place, _, _),
    !,
    maplist(recursive_transition([Place]), Branches, Transitions).
transitions(Branches, Transitions) :-
    findall(Each, ( member(Branch, Branches), collecting_transition(Branch, Each) ), Transitions),
    Transitions \== [],
    !.
transitions(Branches, Transitions) :-
    setof(Place, Branch^( member(Branch, Branches), changed(Branch, Place) ), Places),
    !,
    maplist(recursive_transition(Places), Branches, Transitions).
transitions(Branches, Transitions) :-          % each clause is a move of its own, and says so
    Branches = [recursive(Head, _, _), _, _|_],
    forall(member(recursive(_, _, Goals), Branches),
           ( last(Goals, '$recursion'), member(Goal, Goals), only_prints(Goal) )),
    findall(Place, ( argument_of(Head, Place, _), \+ is_passed_on(Branches, Place) ), Places),
    maplist(recursive_transition(Places), Branches, Transitions).

% A search that checks for cycles shows by that check which term is the state.
checked(recursive(Head, Call, Goals), Place, State, Next) :-
    member(Check, Goals),
    cycle_check(Check, Checked, Visited),
    shares_variables(Visited, Head),
    aligned_at(Place, Head, Call, State, Next),
    ( Checked == Next ; Checked == State ),
    is_new(State, Next, Head, Goals),
    !.

% With no such check, the state is whatever a relation, or a visited fact, links to a new term.
changed(recursive(Head, Call, Goals), Place) :-
    argument_of(Head, Place, _),
    once(aligned_at(Place, Head, Call, State, Next)),
    is_new(State, Next, Head, Goals),
    before_recursion(Goals, Before),
    (   member(Goal, Before), links(Goal, State, Next)
    ->  true
    ;   tells_of_its_move(Head, Before, State, Next)
    ).

% The relation that makes Next may do nothing else but print.
tells_of_its_move(Head, Goals, State, Next) :-
    var(Next),
    \+ holds(Head, Next),
    once(( member(Maker, Goals), holds(Maker, Next) )),
    is_own(Maker),
    holds(Maker, State).

%!  before_recursion(+Goals, -Before) is det.
before_recursion(Goals, Before) :- append(Before, [Mark|_], Goals), Mark == '$recursion', !.
before_recursion(Goals, Goals).

links(Goal, State, Next) :-
    is_relation(Goal),
    Goal \= (\+ _),
    shares_variables(Goal, Next),
    \+ holds(Next, State).
links(\+ Goal, _, Next) :- is_marked(Goal), holds(Goal, Next).
links(Goal, _, Next) :- cycle_check(Goal, Checked, _), holds(Checked, Next).

% Next is neither a piece of the state nor a list that gathers it, and the goals can make it.
is_new(State, Next, Head, Goals) :-
    \+ holds(State, Next),
    \+ ( is_cons(Next, _, Rest), Rest == State ),
    variables_outside(Next, Head+Goals, []).

aligned_at(Place, Head, Call, State, Next) :-
    argument_of(Head, Place, Old),
    arg(Place, Call, New),
    aligned(Old, New, State, Next).

% What stands at one place in two terms and differs, outermost first. A path that grows at its
% front is aligned by its first items.
aligned(Old, New, _, _) :- Old == New, !, fail.
aligned(Old, New, State, Next) :-
    is_cons(New, First, Rest), Rest == Old, is_cons(Old, Latest, _),
    !,
    aligned(Latest, First, State, Next).
aligned(Old, New, Old, New).
aligned(Old, New, State, Next) :-
    compound(Old), compound(New),
    compound_name_arity(Old, Name, Arity),
    compound_name_arity(New, Name, Arity),
    aligned_at(_, Old, New, State, Next).

recursive_transition(Places, Branch, Transition) :-
    Transition = transition(Head, Places, State, Next, Goals, Memory, Head+Call),
    Branch = recursive(Head, Call, Goals),
    state_and_next(Places, Branch, State, Next),
    Head =.. [_|Olds],
    Call =.. [_|News],
    maplist(remembered, Olds, News, Memory).

state_and_next([Place], Branch, State, Next) :- checked(Branch, Place, State, Next), !.
state_and_next([Place], recursive(Head, Call, _), State, Next) :-
    aligned_at(Place, Head, Call, State, Next),
    !.
state_and_next(Places, recursive(Head, Call, _), State, Next) :-
    state_at(Places, Head, State),
    state_at(Places, Call, Next).

% A state that is spread over several arguments takes the predicate's name.
state_at([Place], Goal, State) :- !, arg(Place, Goal, State).
state_at(Places, Goal, State) :-
    functor(Goal, Name, _),
    maplist(argument_of(Goal), Places, Arguments),
    State =.. [Name|Arguments].

% What the head puts in front of the list that the recursion gives is a result, not memory.
remembered(Old, New, New) :- is_cons(Old, _, Rest), Rest == New, !.
remembered(Old, _, Old).

%!  collected_move(+Branches, -Written, -State, -Next) is nondet.
%   Written is the Template-Goal with which a search that has a queue collects its moves.
collected_move(Branches, Template-Inner, State, Next) :-
    \+ ( member(Checking, Branches), checked(Checking, _, _, _) ),
    member(Branch, Branches),
    collecting_transition(Branch, transition(_, _, State, Next, _, _, Template)),
    Branch = recursive(_, _, Goals),
    member(collect(Same, _, Goal), Goals),
    Same == Template,
    collection(Goal, _, Inner).

%!  collecting_transition(+Branch, -Transition) is semidet.
%   A search with a queue collects all the successors of one state.
collecting_transition(recursive(Head, _, Goals), Transition) :-
    Transition = transition(Head, Places, State, Next, Step, Memory, Template),
    append(Before, [collect(Template, Inner, _)|_], Goals),
    expanded(Inner, Head+Before, State),
    collected(Inner, Head+Before, Template, State, Next),
    !,
    findall(Place, ( argument_of(Head, Place, Whole), holds(Whole, State) ), Holding),
    (   Holding = [First|_] -> Places = [First] ; Places = [] ),
    include(prepares(Head, State, Inner), Before, Preparing),
    append(Preparing, Inner, Step),
    variables_outside(Head+Before, Preparing, Memory).

expanded(Goals, Known, State) :-
    member(Relation, Goals),
    subgoal(Relation, Goal),
    is_own(Goal),
    ( argument_of(Goal, _, State) ; part_of(State, Goal), var(State) ),
    \+ ground(State),
    variables_outside(State, Known, []).

collected(Goals, Known, _, _, Next) :-
    append(Earlier, [Check|_], Goals),
    cycle_check(Check, Checked, _),
    part_of(Next, Checked),
    \+ variables_outside(Next, Known, []),
    variables_outside(Next, Known+Earlier, []).
collected(Goals, Known, Template, State, Next) :-     % it stands where the state stood
    part_of(Old, Known), compound(Old), \+ is_cons(Old, _, _), holds(Old, State),
    part_of(New, Template), compound(New),
    aligned(Old, New, Same, Next), Same == State,
    var(Next),
    member(Goal, Goals), holds(Goal, State), holds(Goal, Next).
collected(Goals, Known, Template, State, Next) :-
    findall(Number, ( nth1(Number, Goals, Goal), makes(Goal, Known, Template, State, _) ), Numbers),
    last(Numbers, Latest),
    nth1(Latest, Goals, Maker),
    append(_, [Same|Later], Goals), Same == Maker,
    (   makes(Maker, Known, Template, State, Next), member(Asking, Later), asks_about(Next, Asking)
    ;   makes(Maker, Known, Template, State, Next)
    ).

makes(Relation, Known, Template, State, New) :-
    subgoal(Relation, Goal),
    is_own(Goal),
    holds(Goal, State),
    argument_of(Goal, _, New),
    \+ variables_outside(New, Known, []),
    holds(Template, New).

%!  asks_about(+Term, +Goal) is nondet.
asks_about(Term, Goal) :- ( is_relation(Goal) ; Goal = (\+ _) ), holds(Goal, Term).

% A goal before the collection is part of the step if it knows nothing of the queue.
prepares(Head, State, Inner, Goal) :-
    variables_outside(Head, State, Memory),
    \+ shares_variables(Goal, Memory),
    (   shares_variables(Goal, State)
    ->  holds(Head, State)
    ;   is_own(Goal), shares_variables(Goal, Inner)
    ).

%!  frame(+Branches, +Transitions, -Frame) is det.
%   frame(Call, State, Constants) is any call of the driver, with the state that it starts from,
%   and the places of the arguments that the recursion only passes on.
frame(Branches, [transition(Head, Places, State, _, _, _, _)|_], Frame) :-
    functor(Head, Name, Arity),
    functor(Call, Name, Arity),
    hole(Places, Head, State, Call, Hole),
    findall(Place, ( argument_of(Call, Place, _), is_passed_on(Branches, Place) ), Constants),
    copy_term(frame(Call, Hole, Constants), Frame).

hole([], _, _, _, _).
hole([Place], Head, State, Call, Hole) :-
    arg(Place, Head, Whole),
    replaced([State-Hole], Whole, Argument),
    arg(Place, Call, Argument).
hole([One, Other|More], _, _, Call, Hole) :- state_at([One, Other|More], Call, Hole).

is_passed_on(Branches, Place) :-
    forall(member(recursive(Head, Call, _), Branches),
           ( arg(Place, Head, Old), arg(Place, Call, New), Old == New )).

%!  constants(+Frame, +Head, -Constants) is det.
%   The head's arguments that the recursion only passes on.
constants(frame(_, _, Places), Head, Constants) :- maplist(argument_of(Head), Places, Constants).
