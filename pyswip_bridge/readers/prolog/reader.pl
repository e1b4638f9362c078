% Reads a loaded program: its searches, and their steps, starts and goals.
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3, maplist/4,
                               partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3, select/3]).

:- include(terms).
:- include(calls).
:- include(branches).
:- include(sites).
:- include(steps).
:- include(ends).
:- include(trials).

%!  searches(-Searches) is det.
%   Each is search(Name/Arity, Step, Starts, Goals). A Step is step(State, Next, Cost, Body), or
%   doubt(Why) if the search cannot be read with certainty. goals/3 tells what Goals is.
searches(Searches) :-
    index_calls,
    findall(Search, ( driver(Driver), search(Driver, Search) ), All),
    exclude(is_helper(All), All, Searches).

search(Driver, search(Driver, Step, Starts, Ends)) :-
    note_marks(Driver),
    findall(Turn, turn(Driver, Turn), Turns),
    sites(Turns, Sites),
    \+ forall(branch(Driver, _, Goals), ( member(Goal, Goals), indicator(Goal, Driver) )),
    frame(Turns, Sites, Frame),
    (   step(Turns, Sites, Frame, Read) -> Step = Read ; Step = doubt(shape) ),
    starts(Frame, Starts),
    goals(Frame, Step, Ends).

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
