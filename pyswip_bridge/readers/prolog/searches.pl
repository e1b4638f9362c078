% Reads a loaded program: its searches, and their steps, starts and goals.
:- module(reader_searches, [reading/2, searches/1]).
:- set_module(base(system)).

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(branches, [branch/3, driver/1, recursive_branch/2]).
:- use_module(calls, [clause_of/3, index_calls/0, indicator/2, note_marks/1, reaches/2, uses/2]).
:- use_module(ends, [goals/3, starts/2]).
:- use_module(steps, [step/4]).
:- use_module(terms, [argument_of/3]).
:- use_module(transitions, [frame/3, transitions/2]).

:- dynamic reading/2.           % Driver, reading(Branches, Frame, Step, Goals)

%!  searches(-Searches) is det.
%   Each is search(Name/Arity, Step, Starts, Goals). A Step is step(State, Next, Cost, Body), or
%   doubt(Why) if the search cannot be read with certainty. goals/3 tells what Goals is.
searches(Searches) :-
    index_calls,
    retractall(reading(_, _)),
    findall(Search, ( driver(Driver), search(Driver, Search) ), All),
    exclude(is_helper(All), All, Searches).

search(Driver, search(Driver, Step, Starts, Ends)) :-
    note_marks(Driver),
    findall(Branch, recursive_branch(Driver, Branch), Branches),
    transitions(Branches, Transitions),
    \+ forall(branch(Driver, _, Goals), ( member(Goal, Goals), indicator(Goal, Driver) )),
    frame(Branches, Transitions, Frame),
    (   step(Branches, Transitions, Frame, Read) -> Step = Read ; Step = doubt(shape) ),
    starts(Frame, Starts),
    goals(Frame, Step, Ends),
    assertz(reading(Driver, reading(Branches, Frame, Step, Ends))).

% A search, or its move, may well have a recursive helper of its own.
is_helper(Searches, search(Helper, _, _, _)) :-
    member(search(Driver, _, _, _), Searches),
    Driver \== Helper,
    reaches(Driver, Helper),
    clause_of(Helper, Head, true),
    argument_of(Head, _, Empty), Empty == [],
    !.
is_helper(Searches, search(Helper, _, _, _)) :-
    member(search(Driver, step(_, _, _, Body), _, _), Searches),
    Driver \== Helper,
    uses(Body, Helper),
    !.
