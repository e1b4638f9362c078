% Calls of a file's own search from a start of ours. They only propose: playback.pl runs them.
:- module(reader_search_call, [loop_call/3, search_call/5]).
:- set_module(base(system)).

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(branches, [branch/3, cycle_check/3]).
:- use_module(calls, [does/3, indicator/2, is_harmless/1, is_recursive/1, only_prints/1, uses/2]).
:- use_module(ends, [calling_clause/5]).
:- use_module(interpreter, [run_unheld/1]).
:- use_module(terms, [argument_of/3, holds/2, is_cons/3, shares_variables/2]).
:- use_module(transitions, [frame/3]).

%!  search_call(+Frame, +Start, +Moves, -Call, -Checks) is nondet.
%   Call is the frame's call from Start, with its other arguments as the file would give them.
%   What the file leaves open gets a value that suits a path of so many Moves. Checks are the
%   tests that the caller makes of the search's results. The caller's first goals are run here.
search_call(frame(Call, State, _), Start, Moves, Call, Checks) :-
    State = Start,
    functor(Call, Name, Arity),
    functor(Theirs, Name, Arity),
    (   caller(Theirs, [], Outermost, Before, After)
    *-> adopt_arguments(Call, Start, Theirs),
        offer_start(Call, Start, Outermost),
        maplist(prepare(Moves), Before),
        (   true ; close_states(Call, Start) )
    ;   After = [],
        ignore(close_states(Call, Start))
    ),
    findall(Place, is_open_argument(Call, Place), Places),
    maplist(fill(Call, Start, Moves), Places),
    checks(After, Name/Arity, Call, Checks).

%!  loop_call(+Frame, +Start, -Call) is nondet.
%   Call is of a predicate that calls the search again and again, as with a rising bound.
loop_call(frame(Search, Start, _), Start, Call) :-
    calling_clause(Search, [], Call, _, _),
    indicator(Call, Loop),
    is_recursive(Loop),
    caller(Call, [], _, Before, _),
    maplist(prepare(0), Before).

% Outermost is the head of the clause that sets the search going. Before and After are the goals
% that run around the call.
caller(Goal, Seen, Outermost, Before, After) :-
    calling_clause(Goal, Seen, Head, Earlier, After),
    indicator(Goal, Predicate),
    indicator(Head, Caller),
    (   \+ is_recursive(Caller),                % it would call again, with a higher bound
        caller(Head, [Predicate|Seen], Outermost, Earliest, _)
    *-> append(Earliest, Earlier, Before)
    ;   Outermost = Head, Before = Earlier
    ).

% Where the file's call differs from ours, as in its start, ours stands. A path that the file
% began with another start is then of no use.
adopt_arguments(Call, Start, Theirs) :-
    (   argument_of(Call, Place, Ours), holds(Ours, Start), \+ arg(Place, Theirs, Ours)
    ->  findall(Other, gathers(Call, Other), Stale)
    ;   Stale = []
    ),
    findall(Place, ( argument_of(Call, Place, _), \+ memberchk(Place, Stale) ), Places),
    maplist(adopt_argument(Call, Theirs), Places).

adopt_argument(Call, Theirs, Place) :- arg(Place, Call, Ours), ignore(arg(Place, Theirs, Ours)).

% A search that keeps its states in a heap does not show where the start goes in.
offer_start(Call, Start, Outermost) :-
    (   holds(Call, Start) -> true ; ignore(argument_of(Outermost, 1, Start)) ).

% A goal that fails has most likely looked up the file's own start. One that counts up bounds
% for ever need not go far past the length of the path.
prepare(Moves, Goal) :-
    Most is Moves + 2,
    (   catch(limit(Most, run_unheld(Goal)), error(_, _), fail) *-> true ; true ).

% The start stands alone in its path or queue, and its figures are 0.
close_states(Call, Start) :-
    argument_of(Call, _, Argument),
    holds(Argument, Start),
    \+ ground(Argument),
    !,
    close_term(Argument).

close_term(Term), var(Term) => Term = 0.
close_term([First|Rest]), var(Rest) => close_term(First), Rest = [].
close_term(Term), compound(Term) => Term =.. [_|Parts], maplist(close_term, Parts).
close_term(_) => true.

is_open_argument(Call, Place) :-
    argument_of(Call, Place, Argument),
    var(Argument),
    \+ ( argument_of(Call, Other, Sharing), Other \== Place, holds(Sharing, Argument) ).

fill(Call, Start, Moves, Place) :-
    arg(Place, Call, Value),
    (   gathers(Call, Place)
    ->  member(Value, [[Start], []])
    ;   figure_in(Call, Place, Figure, _ is Sum), nonvar(Sum), Sum = One + Other,
        ( One == Figure ; Other == Figure ),
        \+ ( number(Other), Other < 0 )         % Prolog keeps N - 1 as N + -1
    ->  Value = 0
    ;   figure_in(Call, Place, _, _)
    ->  no_bound(Large), member(Value, [Moves, Large])
    ;   true                                    % it is a result
    ).

no_bound(1000000000).

% The argument is a list that grows as the search goes deeper.
gathers(Call, Place) :-
    recursion(Call, Head, Before, Again),
    argument_of(Head, Place, Old),
    arg(Place, Again, New),
    (   is_cons(New, _, Rest), Rest == Old
    ;   member(Goal, Before), cycle_check(Goal, _, Visited), Visited == Old, New \== Old
    ).

% The argument is a Figure that the Goal calculates with, on the way down.
figure_in(Call, Place, Figure, Goal) :-
    recursion(Call, Head, Before, _),
    arg(Place, Head, Figure),
    var(Figure),
    member(Goal, Before),
    Goal =.. [Name, Left, Right],
    (   Name == is -> holds(Right, Figure)
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=, @<, @>, @=<, @>=]), holds(Left-Right, Figure)
    ).

recursion(Call, Head, Before, Again) :-
    indicator(Call, Driver),
    branch(Driver, Head, Goals),
    once(( append(Before, [Again|_], Goals), indicator(Again, Driver) )).

% The caller may ask more of a path, as in way(a, z, Path), member(depot, Path), or add up its cost.
% Known holds what the search and the earlier checks give.
checks([Goal|Goals], Driver, Known, Checks), only_prints(Goal) =>
    checks(Goals, Driver, Known, Checks).
checks([Goal|Goals], Driver, Known, Checks),
        shares_variables(Goal, Known), is_harmless(Goal),
        \+ does(Goal, prints, _), \+ uses(Goal, Driver) =>
    Checks = [Goal|Later],
    checks(Goals, Driver, Known-Goal, Later).
checks(_, _, _, Checks) => Checks = [].
