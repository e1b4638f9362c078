% Breadth-first walks for walk.py. The states stay here, and Python sees their numbers.
% A Span is span(Walk, First, Last): the states of that walk that have those numbers.
:- module(pyswip_bridge_walk, [begin/4, estimates/3, expand/4, states/2]).
:- set_module(base(system)).

:- dynamic numbering/2.         % Walk, a trie from each state to its number
:- dynamic reached/3.           % Number, Walk, State

%!  begin(+Walk, +Start, +InUse, -Number) is det.
%   Numbers the start. Earlier walks that are no longer InUse give back their memory.
begin(Walk, Start, InUse, Number) :-
    forall(( numbering(Old, _), \+ memberchk(Old, InUse) ), forget(Old)),
    trie_new(Trie),
    assertz(numbering(Walk, Trie)),
    number_of(Start, Walk, Trie, count(0), Number).

forget(Walk) :-
    retract(numbering(Walk, Trie)),
    trie_destroy(Trie),
    retractall(reached(_, Walk, _)).

number_of(State, _, Trie, _, Number) :- trie_lookup(Trie, State, Number), !.
number_of(State, Walk, Trie, Count, Number) :-
    Count = count(Number),
    OneMore is Number + 1,
    nb_setarg(1, Count, OneMore),
    trie_insert(Trie, State, Number),
    assertz(reached(Number, Walk, State)).

state_in(span(Walk, First, Last), Number, State) :-
    between(First, Last, Number),
    reached(Number, Walk, State).

%!  states(+Span, -States) is det.
states(Span, States) :- findall(State, state_in(Span, _, State), States).

%!  estimates(+Span, +Estimate, -Estimates) is det.
%   A state for which call(Estimate, State, H) fails counts as 0.
estimates(Span, Estimate, Estimates) :-
    findall(H,
            ( state_in(Span, _, State), ( call(Estimate, State, H) -> true ; H = 0 ) ),
            Estimates).

%!  expand(+Span, +Known, +Rules, -Found) is det.
%   Known states have a number so far, and Total have one afterwards. The arcs are three flat
%   lists, which cross to Python quickly.
expand(Span, Known, rules(Move, Goal, PastGoals), [Total, Goals, Sources, Targets, Costs]) :-
    Span = span(Walk, _, _),
    numbering(Walk, Trie),
    Count = count(Known),
    findall(Number, ( state_in(Span, Number, State), once(call(Goal, State)) ), Goals),
    findall(arc(Source, Target, Cost),
            ( state_in(Span, Source, State),
              ( PastGoals == 1 -> true ; \+ memberchk(Source, Goals) ),
              call(Move, State, Next, Cost),
              number_of(Next, Walk, Trie, Count, Target) ),
            Arcs),
    columns(Arcs, Sources, Targets, Costs),
    arg(1, Count, Total).

columns([], [], [], []).
columns([arc(Source, Target, Cost)|Arcs], [Source|Sources], [Target|Targets], [Cost|Costs]) :-
    columns(Arcs, Sources, Targets, Costs).
