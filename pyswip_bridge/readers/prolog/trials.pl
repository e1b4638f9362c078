% What Python asks, to weigh one reading against another. Whatever is run here has limits.

%!  answers(+Goal, +Most, -Answers) is semidet.
%   Its first answers, with its printing hidden. Fails if it raises an error or takes too long.
answers(Goal, Most, Answers) :- answers(Goal, Goal, Most, Answers).

answers(Template, Goal, Most, Answers) :-
    Some = once(findnsols(Most, Template, Found, Answers)),
    Limited = call_with_inference_limit(Some, 100000, How),
    catch(( runnable(Goal, Found), with_output_to(string(_), Limited) ), error(_, _), fail),
    How \== inference_limit_exceeded.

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

truth(Goal, Truth) :- ( \+ Goal -> Truth = 0 ; Truth = 1 ).

used(Body, Predicates) :- findall(Predicate, ( uses(Body, Predicate), own(Predicate) ), Predicates).

effects(Body, Effect, Culprits) :- findall(Culprit, does(Body, Effect, Culprit), Culprits).

%!  has_relation(+Step, +State) is semidet.
%   The step asks a predicate about the whole state, rather than spelling its moves out.
has_relation(Step, State) :-
    subgoal(Step, Goal), is_own(Goal), argument_of(Goal, _, Same), Same == State,
    !.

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

mentions(Term) :- \+ \+ ( datum(Found), Found = Term ).

ground_data(Terms) :-
    once(findnsols(20000, Term, ( datum(Term), ground(Term) ), All)),
    sort(All, Terms).

%!  can_match(+Body, +State) is semidet.
%   Some clause that the body calls on the state has a head that takes it.
can_match(Body, State) :- can_match(Body, State, 5).

can_match(Body, State, Depth) :-
    findall(Goal, ( subgoal(Body, Goal), is_own(Goal), holds(Goal, State) ), Asking),
    (   ( Asking == [] ; Depth =:= 0 )
    ->  true
    ;   Less is Depth - 1,
        member(Head, Asking), has_clause(Head, Inner), can_match(Inner, State, Less)
    ->  true
    ).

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
        findall(Turn, turn(Driver, Turn), Turns), sites(Turns, _)
    ->  clause_of(Name/Arity, Head, _)
    ;   \+ clause_of(Name/Arity, Head, _)
    ),
    !.
