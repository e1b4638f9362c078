% Takes a search's step from its transitions, less the cycle check, printing and bookkeeping.
% Whatever cannot be accounted for throws doubt(Why).
:- module(reader_steps, [step/4]).
:- set_module(base(system)).

:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(answers, [outcome/2]).
:- use_module(branches, [cycle_check/3, is_relation/1]).
:- use_module(calls,
    [calls/2, does/3, effect/2, has_clause/2, indicator/2, is_harmless/1, is_marked/1, is_own/1,
     only_prints/1, reaches/2, rule_of/3, subgoal/2, uses/2]).
:- use_module(doubts,
    [refuse_backwards/3, refuse_cuts/1, refuse_hidden_guards/3, refuse_other_last_move/2]).
:- use_module(ends, [values_given/4]).
:- use_module(terms,
    [conjunction/2, disjunction/2, distinct_variants/2, holds/2, named/4, part_of/2, replaced/3,
     shares_variables/2, variables_outside/3]).
:- use_module(transitions, [constants/3, frame/3]).

%!  step(+Branches, +Transitions, +Frame, -Step) is semidet.
step(Branches, Transitions, Frame, Step) :-
    catch(certain_step(Branches, Transitions, Frame, Step), doubt(Why), Step = doubt(Why)).

certain_step(Branches, Transitions, Frame, step(State, Next, Cost, Body)) :-
    refuse_cuts(Transitions),
    exclude(only_backs_up, Transitions, Onward),
    maplist(move(Frame), Onward, All),
    distinct_variants(All, Moves),
    (   member(move(_, _, Some, _), Moves), Some \== none -> true ; Cost = none ),
    refuse_other_last_move(Frame, Moves),
    maplist(move_body(State, Next, Cost), Moves, Bodies),
    disjunction(Bodies, Body),
    Frame = frame(Call, _, _),
    \+ ( indicator(Call, Driver), uses(Body, Driver) ),
    refuse_hidden_guards(Branches, Frame, Body),
    refuse_backwards(Transitions, Frame, step(State, Next, Cost, Body)).

% It goes back to a state that it remembers, which backtracking does anyway.
only_backs_up(transition(Head, _, State, Next, ['$recursion'], _, _)) :-
    var(Next), holds(Head, Next), \+ holds(State, Next).

move(Frame, Transition, move(State, Next, Cost, Kept)) :-
    Transition = transition(Head, _, State, Next, Goals, Remembered, Onward),
    constants(Frame, Head, Constants),
    variables_outside(Remembered, [State, Next, Constants], Memory),
    kept(Goals, step(State, Next, Constants, Goals), Memory, [State], Plain),
    cost(Head, State, Next, Goals+Onward, Plain, Cost),
    variables_outside(Constants, State, Parameters),
    given_values(Frame, Head, Parameters, Next-Cost, Plain, Kept).

move_body(State, Next, Cost, move(Own, OwnNext, OwnCost, Goals), Body) :-
    named(Next, OwnNext, Goals, WithNext),
    named(State, Own, WithNext, Named),
    (   Cost == none -> All = Named
    ;   OwnCost == none -> append(Named, [Cost = 1], All)
    ;   OwnCost = Cost, All = Named
    ),
    conjunction(All, Body).

%!  kept(+Goals, +Step, +Memory, +Known, -Kept) is det.
%   Memory holds the variables that tell of the search so far; Known, those that the step has set.
kept([], _, _, _, []).
kept([Goal|Goals], Step, Memory, Known, Kept) :-
    Step = step(_, Next, Constants, _),
    variables_outside(Goal, [Constants, Memory, Known], Made),
    once(treatment(Goal, Made, Step, Memory, Known, Treatment)),
    (   Treatment = keep(Plain)
    ->  Kept = [Plain|Rest], kept(Goals, Step, Memory, [Plain|Known], Rest)
    ;   variables_outside(Made, Next, Lost), kept(Goals, Step, [Lost|Memory], Known, Kept)
    ).

% A goal's Treatment is keep(Goal) or drop. Made holds the variables that it is the first to bind.
treatment(collect(_, _, Goal), Made, Step, Memory, Known, Treatment) :-
    treatment(Goal, Made, Step, Memory, Known, Treatment).
treatment(!, _, _, _, _, drop).
treatment('$recursion', _, _, _, _, drop).
treatment(Goal, Made, step(_, Next, _, _), _, _, drop) :-
    \+ shares_variables(Made, Next),
    only_prints(Goal).
treatment(Goal, Made, step(_, Next, _, _), _, _, drop) :-     % it marks a state, or counts
    functor(Goal, Name, _), effect(changes, Names), memberchk(Name, Names),
    \+ shares_variables(Made, Next),
    \+ ( Name == retract, Made == [] ).                  % that would be a test as well
treatment(\+ Goal, _, step(State, Next, _, _), _, _, drop) :-
    is_marked(Goal),
    ( speaks_of(Goal, Next) ; speaks_of(Goal, State) ).
treatment(Goal, _, step(State, Next, Constants, _), _, _, drop) :-    % it is not yet the goal
    differs(Goal, One, Other),
    ( One == State ; One == Next ),
    var(Other), holds(Constants, Other).
treatment(Goal, _, _, Memory, _, keep(Goal)) :- \+ shares_variables(Goal, Memory).
treatment(Goal, _, step(State, Next, _, _), _, _, drop) :-
    cycle_check(Goal, Checked, _),
    ( speaks_of(Checked, Next) ; speaks_of(Checked, State) ).
treatment(Goal, Made, step(_, Next, _, _), Memory, Known, Treatment) :-     % a guard may hide in it
    is_relation(Goal),
    shares_variables(Goal, [Next|Known]),
    \+ cycle_check(Goal, _, _),
    \+ cycle_check(\+ Goal, _, _),
    ( Made == [] ; Goal = (\+ _) ; shares_variables(Made, Next) ),
    term_variables(Memory, Variables),
    maplist(emptied, Variables, Pairs),
    replaced(Pairs, Goal, Forgetful),
    (   Forgetful = (\+ Test), is_own(Test), \+ has_clause(Test, _)
    ->  Treatment = drop
    ;   Treatment = keep(Forgetful)
    ).
treatment(Goal, Made, step(_, Next, _, _), _, _, drop) :-     % it only works out more memory
    Made \== [],
    Goal \= (\+ _),
    \+ shares_variables(Made, Next).
treatment(Goal, _, step(_, _, _, Goals), _, Known, drop) :- is_search_bound(Goal, Goals, Known).
treatment(Goal, [], step(_, _, Constants, _), _, Known, drop) :-      % as in within(F, Bound)
    is_own(Goal),
    shares_variables(Goal, Constants),
    \+ shares_variables(Goal, Known).
treatment(Goal, _, _, _, _, _) :- throw(doubt(goal(Goal))).

emptied(Variable, Variable-[]).

speaks_of(Term, State) :- holds(Term, State), !.
speaks_of(Term, State) :- compound(State), forall(arg(_, State, Part), holds(Term, Part)).

differs(One \= Other, X, Y) :- ( X-Y = One-Other ; X-Y = Other-One ).
differs(One \== Other, X, Y) :- differs(One \= Other, X, Y).
differs(\+ Equal, X, Y) :-
    nonvar(Equal),
    ( Equal = (One = Other) ; Equal = (One == Other) ),
    differs(One \= Other, X, Y).

% A limit on depth or on f. One on what the moves use up, such as fuel, is part of the problem.
is_search_bound(Goal, Goals, Known) :-
    Goal =.. [Comparison, Left, Right],
    memberchk(Comparison, [<, >, =<, >=, =:=, =\=, \=, \==, @<, @>, @=<, @>=]),
    \+ shares_variables(Goal, Known),
    \+ ( ( ground(Left) ; ground(Right) ),
         member(Sum, Goals), Sum = (Total is Parts),
         ( holds(Goal, Total) ; shares_variables(Goal, Parts) ),
         shares_variables(Parts, Known) ).

% A cost is what a move gives and the search adds up.
cost(_, State, Next, Search, Kept, Cost) :-
    maplist(hidden, Kept, Pairs),
    replaced(Pairs, Search, Bookkeeping),
    term_variables(Kept, Variables),
    include(is_added_up(State, Next, Kept, Bookkeeping), Variables, [First|Others]),
    !,
    (   Others == [], \+ is_a_mere_part(First, Bookkeeping)
    ->  Cost = First
    ;   throw(doubt(costs))
    ).
cost(Head, State, Next, Goals+Onward, Kept, Cost) :-     % or the number in road(State, Next, _)
    member(Goal, Kept),
    Goal =.. [Name, From, To, Cost], var(Cost),
    ( From-To == State-Next ; From-To == Next-State ),
    \+ ( select(Same, Goals, Others), Same == Goal, holds(Others, Cost) ),
    ( \+ holds(Onward, Cost) ; adds_up(Head) ),
    Sample =.. [Name, _, _, Number],
    is_harmless(Sample), \+ does(Sample, prints, _), outcome(Sample, true), number(Number),
    !.
cost(_, _, _, _, _, none).

is_added_up(State, Next, Kept, Bookkeeping, Cost) :-
    \+ holds(State+Next, Cost),
    part_of(Sum, Bookkeeping), nonvar(Sum), Sum = One + Other,
    ( One == Cost ; Other == Cost ),
    once(( member(Maker, Kept), holds(Maker, Cost) )),
    ( \+ is_about_one_state(Maker, State, Next) ; is_added_to_again(Sum, Bookkeeping) ),
    !.

% As the distance is in Total is Before + Distance + Toll, whether in one goal or in two.
is_a_mere_part(Cost, Bookkeeping) :-
    once(( calculation(Bookkeeping, _ is Some), holds(Some, Cost) )),
    \+ ( calculation(Bookkeeping, Total is Sum), holds(Sum, Cost), is_a_sum(Total is Sum),
         is_handed_on(Total, Bookkeeping) ).

calculation(Goals+_, Total is Sum) :- member(Total is Sum, Goals).

is_handed_on(Total, Goals+Onward) :-
    ( Where = Onward ; member(Where, Goals), Where \= (_ is _) ),
    holds(Where, Total),
    !.

hidden(Goal, Goal-true).

is_about_one_state(Goal, State, Next) :- holds(Goal, Next), \+ holds(Goal, State).

% In G1 is G + C, F is G1 + H, the first is the cost and the second an estimate.
is_added_to_again(Sum, Bookkeeping) :-
    part_of(Goal, Bookkeeping), nonvar(Goal), Goal = (Total is Same), Same == Sum,
    part_of(Later, Bookkeeping), nonvar(Later), Later = One + Other,
    ( One == Total ; Other == Total ).

adds_up(Head) :-
    indicator(Head, Driver),
    ( reaches(Driver, Predicate) ; calls(Predicate, Driver) ),
    rule_of(Predicate, _, Body),
    subgoal(Body, Goal),
    is_a_sum(Goal),
    !.

is_a_sum(_ is Sum) :- nonvar(Sum), Sum = One + Other, var(One), var(Other).
is_a_sum(sum_list(_, _)).

% A parameter of the step, such as a map, has the value that the file calls its search with.
given_values(_, _, Parameters, _, Goals, Goals) :- \+ shares_variables(Parameters, Goals), !.
given_values(Frame, Head, Parameters, _, Goals, Goals) :-
    include(holds(Goals), Parameters, Needed),
    values_given(Frame, Head, Needed, [Needed]),
    !.
given_values(Frame, Head, Parameters, Results, Goals, Kept) :-   % an estimate needs the goal
    select(Goal, Goals, Others),
    shares_variables(Goal, Parameters),
    variables_outside(Goal, [Head, Results, Others], [_|_]),
    \+ ( Results = _-Cost, holds(Goal, Cost) ),
    variables_outside(Results, Others, []),
    is_estimate(Goal, Results),
    !,
    given_values(Frame, Head, Parameters, Results, Others, Kept).
given_values(_, _, Parameters, _, Goals, _) :-
    member(Goal, Goals),
    shares_variables(Goal, Parameters),
    throw(doubt(parameter(Goal))).

is_estimate(Goal, Next-_) :- Goal =.. [_, One, Other, H], var(H), ( One == Next ; Other == Next ).
