% What Python asks, to weigh one reading against another. Whatever is run here has limits.
:- module(reader_trials,
    [base_steps/4, can_match/2, effects/3, goal_section_calls/1, ground_data/1,
     has_shape_of/3, labelled/6, loop_round/2, mentions/1, passes_on/2, relations/1, spread_state/3,
     truth/2, unready/2, used/2]).
:- set_module(base(system)).

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- autoload(library(terms), [same_functor/2]).
:- use_module(branches, [driver/1, plain_goals/2, recursive_branch/2]).
:- use_module(calls,
    [calls/2, clause_of/3, does/3, fills/2, has_clause/2, has_rules/1, indicator/2, is_harmless/1,
     is_own/1, is_recursive/1, marks/2, meta_argument/2, note_marks/1, own/1, property_of/2,
     reaches/2, rule_of/3, subgoal/2, uses/2]).
:- use_module(doubts, [runs/3]).
:- use_module(searches, [reading/2]).
:- use_module(terms,
    [argument_of/3, conjunction/2, disjunction/2, holds/2, part_of/2, replaced/3,
     shares_variables/2]).
:- use_module(transitions, [frame/3, transitions/2]).

%!  relations(-Relations) is det.
%   Each is [Name, Arity, HasRules, IsCalled], of a predicate that can be tried unasked.
relations(Relations) :-
    findall([Name, Arity, HasRules, IsCalled],
            ( own(Name/Arity),
              between(1, 4, Arity),
              functor(Goal, Name, Arity),
              is_harmless(Goal),
              truth(has_rules(Name/Arity), HasRules),
              truth(( calls(Caller, Name/Arity), Caller \== Name/Arity ), IsCalled) ),
            Relations).

:- meta_predicate truth(0, -).

%!  truth(:Goal, -Truth) is det.
%   Truth is 1 if the goal succeeds, and else 0.
truth(Goal, Truth) :- ( \+ Goal -> Truth = 0 ; Truth = 1 ).

%!  used(+Body, -Predicates) is det.
used(Body, Predicates) :- findall(Predicate, ( uses(Body, Predicate), own(Predicate) ), Predicates).

%!  effects(+Body, +Effect, -Culprits) is det.
effects(Body, Effect, Culprits) :- findall(Culprit, does(Body, Effect, Culprit), Culprits).

%!  loop_round(+Predicate, -Loop) is semidet.
%   Loop calls the predicate again and again, so it may be a search that we could not read.
loop_round(Predicate, Loop) :-
    own(Loop),
    ( is_recursive(Loop) ; calls(Loop, repeat/0) ),
    reaches(Loop, Predicate),
    (   Loop == Predicate
    ->  Predicate = Name/Arity, functor(Head, Name, Arity), property_of(Head, tabled)
    ;   \+ reaches(Predicate, Loop)
    ),
    !.

%!  passes_on(+Predicate, +Driver) is semidet.
%   The predicate only sets the driver going, as go(From, To) :- path(From, To, [From]) does.
passes_on(Predicate, Predicate) :- !.
passes_on(Predicate, Driver) :-
    rule_of(Predicate, Head, Body),
    arg(1, Head, From),
    subgoal(Body, Goal),
    is_own(Goal),
    \+ indicator(Goal, Predicate),
    holds(Goal, From),
    uses(Goal, Driver),
    !.

%!  datum(-Term) is nondet.
%   Each part of each argument in the program.
datum(Term) :-
    clause_of(_, Head, Body),
    ( Goal = Head ; subgoal(Body, Goal), \+ meta_argument(Goal, _) ),
    argument_of(Goal, _, Argument),
    part_of(Term, Argument),
    nonvar(Term).

%!  mentions(+Term) is semidet.
mentions(Term) :- \+ \+ ( datum(Found), Found = Term ).

%!  ground_data(-Terms) is det.
ground_data(Terms) :-
    most_data(Most),
    once(findnsols(Most, Term, ( datum(Term), ground(Term) ), All)),
    sort(All, Terms).

most_data(20000).               % to look through for a name that is near a mistyped one

%!  can_match(+Body, +State) is semidet.
%   The body can take the state: what it unifies does unify, and some clause that it calls on the
%   state has a head that takes it.
can_match((One ; Other), State) :- !, once(( can_match(One, State) ; can_match(Other, State) )).
can_match(Body, State) :-
    plain_goals(Body, Goals),
    conjunction(Goals, Unified),
    calls_followed(Depth),
    heads_match(Unified, State, Depth).

calls_followed(5).              % a move is seldom more wrappers than this away from its facts

heads_match(Body, State, Depth) :-
    findall(Goal, ( subgoal(Body, Goal), is_own(Goal), holds(Goal, State) ), Asking),
    (   ( Asking == [] ; Depth =:= 0 )
    ->  true
    ;   Less is Depth - 1,
        member(Head, Asking), has_clause(Head, Inner), heads_match(Inner, State, Less)
    ->  true
    ).

%!  has_shape_of(+Body, -State, +Sample) is semidet.
%   The body takes some state that is built as the sample is: an atom or a number, a list of the
%   same length, or a term of the same name and arity.
has_shape_of(Body, State, Sample) :-
    calls_followed(Depth),
    taken_state(Body, State, Depth),
    (   is_list(Sample) -> same_length(Sample, State)
    ;   compound(Sample) -> same_functor(Sample, State)
    ;   \+ compound(State)
    ),
    !.

% Binds the state as each clause that is called on it would, whatever the other arguments are.
taken_state((One ; Other), State, Depth) :-
    !,
    ( taken_state(One, State, Depth) ; taken_state(Other, State, Depth) ).
taken_state(Body, State, Depth) :-
    ( plain_goals(Body, Goals) -> true ; Goals = [] ),
    (   Depth > 0, var(State),
        member(Goal, Goals), is_own(Goal), argument_of(Goal, Place, Same), Same == State
    ->  same_functor(Goal, Head),
        arg(Place, Head, State),
        has_clause(Head, Inner),
        Less is Depth - 1,
        taken_state(Inner, State, Less)
    ;   true
    ).

%!  spread_state(+Driver, +Given, -Spread) is semidet.
%   The search spreads its state over several arguments, and Given is those arguments as
%   the file writes them elsewhere, in a list or a term. Spread has them under the search's name.
spread_state(Driver, Given, Spread) :-
    reading(Driver, reading(_, frame(Call, State, _), _, _)),
    compound(State),
    functor(Call, Name, _),
    State =.. [Name|Parts],
    (   is_list(Given)
    ->  Given = Parts, \+ \+ ( datum(Found), is_list(Found), same_length(Found, Given) )
    ;   Given =.. [_|Parts], \+ \+ ( datum(Found), same_functor(Found, Given) )
    ),
    Spread = State.

%!  base_steps(+Predicate, ?State, ?Next, -Steps) is semidet.
%   The predicate joins two of its own answers end to end, so its other clauses are its moves.
%   Steps has them in the order of its arguments, and also in that of the relation that they call.
base_steps(Name/2, State, Next, Steps) :-
    Head =.. [Name, From, To],
    once(( rule_of(Name/2, _, Joining), plain_goals(Joining, [One, Other]),
           indicator(One, Name/2), indicator(Other, Name/2) )),
    findall(Head-Body, ( rule_of(Name/2, Head, Body), \+ uses(Body, Name/2) ), Clauses),
    pairs_keys_values(Clauses, Heads, Bodies),
    maplist(=(Head), Heads),
    disjunction(Bodies, Step),
    replaced([From-State, To-Next], Step, Forward),
    replaced([From-Next, To-State], Step, Backward),
    (   runs(Backward, State, Next) -> Steps = [Forward, Backward] ; Steps = [Forward] ).

%!  goal_section_calls(-Calls) is det.
%   What the goal section of a Turbo Prolog file asks of the program.
goal_section_calls(Calls) :-
    findall(Call, ( rule_of(goal/0, _, Body), subgoal(Body, Call), is_own(Call), compound(Call) ),
            Calls).

%!  labelled(+Step, +State, +Next, +Cost, ?Label, -Labelled) is det.
%   Labelled is the step, with Label bound to what else the relation between the two states gives.
labelled((One ; Other), State, Next, Cost, Label, (First ; Second)) :-
    One \= (_ -> _),
    !,
    labelled(One, State, Next, Cost, Label, First),
    labelled(Other, State, Next, Cost, Label, Second).
labelled(Body, State, Next, Cost, Label, (Body, Label = Found)) :-
    subgoal(Body, Goal),
    is_own(Goal),
    holds(Goal, State),
    holds(Goal, Next),
    argument_of(Goal, _, Found),
    \+ ground(Found),
    \+ shares_variables(Found, [State, Next, Cost]),
    !.
labelled(Body, _, _, _, _, Body).

%!  unready(+Body, -Predicate) is semidet.
%   The body reads facts that are not as the file's search would find them: they are asserted by a
%   part of the program that has not run, or are left over from a search that has.
unready(Body, Name/Arity) :-
    uses(Body, Name/Arity),
    once(fills(_, Name/Arity)),
    functor(Head, Name, Arity),
    (   driver(Driver), marks(Driver, Name/Arity), \+ uses(Body, Driver), note_marks(Driver),
        findall(Branch, recursive_branch(Driver, Branch), Branches), transitions(Branches, _)
    ->  clause_of(Name/Arity, Head, _)
    ;   \+ clause_of(Name/Arity, Head, _)
    ),
    !.
