% Takes a search's step from its sites, less the cycle check, the printing and the bookkeeping.
% Whatever cannot be accounted for throws doubt(Why).

%!  step(+Turns, +Sites, +Frame, -Step) is semidet.
step(Turns, Sites, Frame, Step) :-
    catch(certain_step(Turns, Sites, Frame, Step), doubt(Why), Step = doubt(Why)).

certain_step(Turns, Sites, Frame, step(State, Next, Cost, Body)) :-
    refuse_cuts(Sites),
    exclude(only_backs_up, Sites, Onward),
    maplist(move(Frame), Onward, All),
    distinct_variants(All, Moves),
    (   member(move(_, _, Some, _), Moves), Some \== none -> true ; Cost = none ),
    refuse_other_last_move(Frame, Moves),
    maplist(move_body(State, Next, Cost), Moves, Bodies),
    disjunction(Bodies, Body),
    Frame = frame(Call, _, _),
    \+ ( indicator(Call, Driver), uses(Body, Driver) ),
    refuse_hidden_guards(Turns, Frame, Body),
    refuse_backwards(Sites, Frame, step(State, Next, Cost, Body)).

% It goes back to a state that it remembers, which backtracking does anyway.
only_backs_up(site(Head, _, State, Next, ['$recursion'], _, _)) :-
    var(Next), holds(Head, Next), \+ holds(State, Next).

move(Frame, Site, move(State, Next, Cost, Kept)) :-
    Site = site(Head, _, State, Next, Goals, Remembered, Onward),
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
    once(fate(Goal, Made, Step, Memory, Known, Fate)),
    (   Fate = keep(Plain)
    ->  Kept = [Plain|Rest], kept(Goals, Step, Memory, [Plain|Known], Rest)
    ;   variables_outside(Made, Next, Lost), kept(Goals, Step, [Lost|Memory], Known, Kept)
    ).

fate(collect(_, _, Goal), Made, Step, Memory, Known, Fate) :-
    fate(Goal, Made, Step, Memory, Known, Fate).
fate(!, _, _, _, _, drop).
fate('$recursion', _, _, _, _, drop).
fate(Goal, Made, step(_, Next, _, _), _, _, drop) :-
    \+ shares_variables(Made, Next),
    ( only_prints(Goal) ; is_estimate_by_name(Goal) ).
fate(Goal, Made, step(_, Next, _, _), _, _, drop) :-     % it marks a state as visited, or counts
    functor(Goal, Name, _), effect(changes, Names), memberchk(Name, Names),
    \+ shares_variables(Made, Next),
    \+ ( Name == retract, Made == [] ).                  % that would be a test as well
fate(\+ Goal, _, step(State, Next, _, _), _, _, drop) :-
    is_marked(Goal),
    ( speaks_of(Goal, Next) ; speaks_of(Goal, State) ).
fate(Goal, _, step(State, Next, Constants, _), _, _, drop) :-    % it is not yet the goal
    differs(Goal, One, Other),
    ( One == State ; One == Next ),
    var(Other), holds(Constants, Other).
fate(Goal, _, _, Memory, _, keep(Goal)) :- \+ shares_variables(Goal, Memory).
fate(Goal, _, step(State, Next, _, _), _, _, drop) :-
    cycle_check(Goal, Checked, _),
    ( speaks_of(Checked, Next) ; speaks_of(Checked, State) ).
fate(Goal, Made, step(_, Next, _, _), Memory, Known, Fate) :-     % a guard may hide in it
    is_relation(Goal),
    shares_variables(Goal, [Next|Known]),
    \+ cycle_check(Goal, _, _),
    \+ cycle_check(\+ Goal, _, _),
    ( Made == [] ; Goal = (\+ _) ; shares_variables(Made, Next) ),
    term_variables(Memory, Variables),
    maplist(emptied, Variables, Pairs),
    replaced(Pairs, Goal, Forgetful),
    (   Forgetful = (\+ Test), is_own(Test), \+ has_clause(Test, _)
    ->  Fate = drop
    ;   Fate = keep(Forgetful)
    ).
fate(Goal, Made, step(_, Next, _, _), _, _, drop) :-     % it only works out more memory
    Made \== [],
    Goal \= (\+ _),
    \+ shares_variables(Made, Next).
fate(Goal, _, step(_, _, _, Goals), _, Known, drop) :- is_search_bound(Goal, Goals, Known).
fate(Goal, [], step(_, _, Constants, _), _, Known, drop) :-      % as in within(F, Bound)
    is_own(Goal),
    shares_variables(Goal, Constants),
    \+ shares_variables(Goal, Known).
fate(Goal, _, _, _, _, _) :- throw(doubt(goal(Goal))).

emptied(Variable, Variable-[]).

speaks_of(Term, State) :- holds(Term, State), !.
speaks_of(Term, State) :- compound(State), forall(arg(_, State, Part), holds(Term, Part)).

differs(One \= Other, X, Y) :- ( X-Y = One-Other ; X-Y = Other-One ).
differs(One \== Other, X, Y) :- differs(One \= Other, X, Y).
differs(\+ Equal, X, Y) :-
    nonvar(Equal),
    ( Equal = (One = Other) ; Equal = (One == Other) ),
    differs(One \= Other, X, Y).

is_estimate_by_name(Goal) :- indicator(Goal, Name/2), memberchk(Name, [h, heuristic, эвристика]).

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
    (   Others == [] -> Cost = First ; throw(doubt(costs)) ).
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

% After a cut, the later clauses are no moves from that state.
refuse_cuts(Sites) :-
    append(_, [site(_, _, _, _, Goals, _, _), _|_], Sites),
    before_recursion(Goals, Before),
    member(Cut, Before),
    Cut == !,
    throw(doubt(cut)).
refuse_cuts(_).

% In way(X, Y) :- arc(X, Y), the last move would lack the guards of the others.
refuse_other_last_move(Frame, Moves) :-
    member(move(_, Next, _, Step), Moves),
    conjunction(Step, Body),
    end_branch(Frame, _, _, Goals),
    takes_a_step(Goals, step(_, _, _, Body), _),
    include(asks_about(Next), Step, Asking),
    exclude(only_prints, Goals, Tests),
    include(calls_as_in(Asking), Tests, Alike),
    length(Asking, Needed), length(Alike, Found), Found < Needed,
    throw(doubt(last_move)).
refuse_other_last_move(_, _).

calls_as_in(Goals, Goal) :- indicator(Goal, Same), member(Other, Goals), indicator(Other, Same), !.

% A test that the search makes somewhere else may be a guard on its moves.
refuse_hidden_guards(_, Frame, Body) :-
    Frame = frame(Call, _, _),
    indicator(Call, Driver),
    reaches(Driver, Name/1),
    own(Name/1),
    Test =.. [Name, _],
    is_a_test(Name/1),
    \+ ( uses(Body, Name/1) ; uses(Test, Driver) ; does(Test, prints, _) ; is_marked(Test) ),
    \+ ( clause_of(Name/1, Head, _), arg(1, Head, Empty), Empty == [] ),
    \+ ( end_branch(Frame, _, _, Goals), member(Goal, Goals), uses(Goal, Name/1) ),
    throw(doubt(test(Name/1))).
refuse_hidden_guards(Turns, Frame, _) :-
    copy_term(Frame, frame(Head, State, _)),
    (   indicator(Head, Driver), branch(Driver, Head, Goals), gives_up(Goals)
    ;   member(Turn, Turns), collecting_site(Turn, _),
        member(turn(Head, _, Goals), Turns), \+ memberchk(collect(_, _, _), Goals)
    ),
    variables_outside(Head, State, Memory),
    member(Goal, Goals),
    shares_variables(Goal, State),
    \+ ( shares_variables(Goal, Memory) ; only_prints(Goal) ; is_marked(Goal) ; Goal = (\+ _) ),
    throw(doubt(goal(Goal))).
refuse_hidden_guards(_, Frame, _) :-
    copy_term(Frame, frame(Head, State, _)),
    indicator(Head, Driver),
    branch(Driver, Head, Goals),
    gives_up(Goals),
    \+ forall(argument_or_self(State, Part), var(Part)),
    throw(doubt(cut)).
refuse_hidden_guards(_, _, _).

argument_or_self(State, Part) :- ( compound(State) -> arg(_, State, Part) ; Part = State ).

% And not a setting that is looked up, as in strategy(Which).
is_a_test(Predicate) :-
    calls(Caller, Predicate),
    rule_of(Caller, Head, Body),
    plain_goals(Body, Goals),
    once(( append(Before, [Goal|_], Goals), subgoal(Goal, Test), indicator(Test, Predicate) )),
    \+ ( Goal == Test, variables_outside(Test, Head+Before, [_]) ),
    !.

gives_up(Goals) :-
    append(_, [Cut|Later], Goals),
    Cut == !,
    ( memberchk(fail, Later) ; memberchk(false, Later) ),
    !.

% go(From, To) :- arc(Near, To), go(From, Near) walks from the goal to the start.
refuse_backwards([Site|_], frame(_, _, Constants), step(State, Next, _, Body)) :-
    Site = site(_, [Place], _, _, _, _, _),
    member(Target, Constants),
    Target < Place,
    runs(Body, Next, State),
    \+ runs(Body, State, Next),
    throw(doubt(direction)).
refuse_backwards(_, _, _).

runs(Body, From, To) :-
    subgoal(Body, Goal),
    is_own(Goal),
    argument_of(Goal, First, One), One == From,
    argument_of(Goal, Second, Other), Other == To,
    First < Second,
    !.
