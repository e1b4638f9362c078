% Breadth-first walks over the rules of rules.pl. States stay here, and Python sees their numbers.
:- dynamic numbering/2, reached/3.      % reached(Number, Walk, State)

%!  begin(+Walk, +Start, +Wanted) is det.
%   Earlier walks that are no longer Wanted give back their memory.
begin(Walk, Start, Wanted) :-
    forall(( numbering(Old, _), \+ memberchk(Old, Wanted) ), forget(Old)),
    trie_new(Trie),
    assertz(numbering(Walk, Trie)),
    number_of(Start, Walk, Trie, count(0), _).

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

states(span(Walk, First, Last), States) :-
    findall(State, ( between(First, Last, Number), reached(Number, Walk, State) ), States).

%!  expand(+Span, +Known, +Estimating, -Found) is det.
%   Known states have a number so far. The arcs are three flat lists, which cross quickly.
expand(Span, Known, Estimating, [Total, Estimates, Goals, Sources, Targets, Costs]) :-
    Span = span(Walk, First, _),
    numbering(Walk, Trie),
    Count = count(Known),
    states(Span, States),
    (   Estimating == true -> estimates(States, Estimates) ; Estimates = [] ),
    findall(Number, ( numbered(States, First, Number, State), once(goal(State)) ), Goals),
    findall(arc(Source, Target, Cost),
            ( numbered(States, First, Source, State),
              move(State, Next, Cost, _),
              number_of(Next, Walk, Trie, Count, Target) ),
            Arcs),
    columns(Arcs, Sources, Targets, Costs),
    arg(1, Count, Total).

numbered([State|_], Number, Number, State).
numbered([_|States], First, Number, State) :-
    Second is First + 1,
    numbered(States, Second, Number, State).

columns([], [], [], []).
columns([arc(Source, Target, Cost)|Arcs], [Source|Sources], [Target|Targets], [Cost|Costs]) :-
    columns(Arcs, Sources, Targets, Costs).
