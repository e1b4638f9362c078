% The ways to call a submission's search on our graphs. A signature is a call, whose variables are
% the slots for our arguments, and the changes with which the submission is built for it.
:- module(pyswip_student_signatures,
          [ forget_signatures/0, signature/4, signatures/3, written_signatures/3,
            new_signature/4, without_each_cut/2, routine_of/2 ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(build).
:- use_module(in_place, [has_answered/0, is_seen_state/1]).
:- use_module(reading).
:- use_module(replacements).
:- use_module(source).
:- use_module(supplied).

%!  signature(?Number, ?Call, ?Slots, ?Changes) is nondet.
:- dynamic signature/4.

most_proposals(12).             % from one source; each costs a build and hundreds of trial runs

%!  forget_signatures is det.
forget_signatures :- retractall(signature(_, _, _, _)).

%!  signatures(+Predicate, +Start, -Groups) is det.
%   Groups of signatures, the likeliest first, as new_signature/4 describes them. A start that the
%   submission spells out is `replaced` by ours, or is `kept` if a run from it has had an answer.
signatures(Predicate, Start, Groups) :-
    (   ( Other = Predicate ; reaches(Predicate, Other) ), is_loop(Other)
    ->  findall(Call, call_of(Predicate, Start, Call), Calls),
        distinct_variants(Calls, Distinct),
        proposals(Predicate, Start, Proposals),
        maplist(signatures_of(Distinct), Proposals, Groups)
    ;   Groups = []
    ).

signatures_of(Calls, Proposals, Signatures) :-
    findall(Signature,
            ( member(Replacements, Proposals), member(Call, Calls), slots_of(Call, Slots),
              new_signature(Call, Slots, [noting_lines|Replacements], Signature) ),
            Signatures).

slots_of((Counter, Goal), Slots) => variables_outside(Goal, Counter, Slots).
slots_of(Goal, Slots) => term_variables(Goal, Slots).

% Where no successor is found, a run can still show that an undefined predicate is called.
proposals(Predicate, Start, [Book]) :-
    proposals_from([book], Predicate, Start, Book),
    Book \== [],
    !.
proposals(Predicate, Start, Groups) :-
    proposals_from([actions, search], Predicate, Start, Read),
    proposals_from([seen, facts], Predicate, Start, All),
    findall(Each, ( member(Each, All), \+ ( member(Same, Read), Same =@= Each ) ), Others),
    (   Read == [], Others == [], reaches(Predicate, Lacking), is_undefined(Lacking)
    ->  proposals_from([none], Predicate, Start, Unmoved), Groups = [Unmoved]
    ;   Groups = [Read, Others]
    ).

proposals_from(Sources, Predicate, Start, Proposals) :-
    most_proposals(Most),
    findall(Allowed,
            ( member(Source, Sources),
              limit(Most, replacements(Source, Predicate, Replacements)),
              \+ ( replaces_successor(Replacements, Table), is_filled_by_a_search(Table) ),
              include(is_allowed(Start, Replacements), Replacements, Allowed) ),
            All),
    distinct_variants(All, Proposals).

is_allowed(_, Replacements, (Head :- _)) =>
    indicator(Head, Predicate),
    ( is_undefined(Predicate) -> may_supply(Predicate, Replacements) ; true ).
is_allowed(Start, _, own_start(_)) => may_replace(Start).
is_allowed(_, _, _) => true.

may_replace(replaced) => true.
may_replace(kept) => \+ has_answered.

% Its head; or a call that the submission makes of it, with a slot for each state or name in it.
call_of(Name/Arity, _, Call) :- functor(Call, Name, Arity).
call_of(Predicate, Start, Call) :-
    calls(Caller, Predicate),
    \+ reaches(Predicate, Caller),
    rule_of(Caller, _, Body),
    subgoal(Body, Goal),
    indicator(Goal, Predicate),
    with_slots(Goal, Open),
    (   Call = Open
    ;   may_replace(Start), counter_for(Goal, Body, Counter), Call = (Counter, Open)
    ).

% In between(1, 20, Depth), dfs(Start, Depth, Path), the two goals are one deepening search.
counter_for(Goal, Body, Counter) :-
    plain_goals(Body, Goals),
    append(_, [Counter, Next|_], Goals),
    Next == Goal,
    term_variables(Counter, [Depth]),
    holds(Goal, Depth),
    answers(Depth, Counter, 2, [First, Second]),
    integer(First), integer(Second).

with_slots(Goal, Call) :-
    Goal =.. [Name|Arguments],
    findall(Part, ( sub_term(Part, Arguments), once(( atom(Part) ; is_seen_state(Part) )) ), All),
    sort(All, Parts),
    findall(Part-_, member(Part, Parts), Pairs),
    maplist(replaced(Pairs), Arguments, Open),
    Call =.. [Name|Open].

%!  written_signatures(+Text, -Names, -Signatures) is det.
%   Text is a call. Names are those of its variables, in the order of its slots.
written_signatures(Text, Names, Signatures) :-
    read_call(Text, Call, Bindings),
    term_variables(Call, Slots),
    maplist(name_of(Bindings), Slots, Names),
    (   indicator(Call, Predicate), own(Predicate), \+ is_undefined(Predicate)
    ->  proposals(Predicate, kept, Groups),
        findall(Each, ( member(Group, Groups), member(Each, Group) ), Found),
        ( Found == [] -> Proposals = [[]] ; Proposals = Found ),
        signatures_of([Call], Proposals, Signatures)
    ;   Signatures = []
    ).

name_of(Bindings, Slot, Name) :-
    ( member(Name = Same, Bindings), Same == Slot -> true ; Name = '_' ).

%!  without_each_cut(+Number, -Pairs) is det.
%   Each is [Place, Signature]: the signature of that Number, less the cut at that Place.
without_each_cut(Number, Pairs) :-
    signature(Number, Call, Slots, Changes),
    findall([Place, Signature],
            ( runs(Call, Changes, Predicate), cut_in(Predicate, Place),
              new_signature(Call, Slots, [without_cut(Place)|Changes], Signature) ),
            Pairs).

%!  new_signature(+Call, +Slots, +Changes, -Signature) is det.
%   Signature is [Number, the count of its slots, Traits, the predicates that run as written].
new_signature(Call, Slots, Changes, [Number, Count, Traits, Running]) :-
    predicate_property(signature(_, _, _, _), number_of_clauses(Number)),
    assertz(signature(Number, Call, Slots, Changes)),
    length(Slots, Count),
    findall(Trait,
            (   member(Clause, Changes), trait(Clause, Trait)
            ;   calls_undefined(Call, Changes), Trait = goal    % its goal test may be the one
            ;   lacks_problem, Trait = lacks_problem
            ),
            Traits),
    findall(Predicate, runs(Call, Changes, Predicate), Running).

trait((_ :- _:watched_start(_)), start).
trait((_ :- _:watched_goal(_)), goal).
trait(own_goal(_, _), goal).
trait(own_start(_), start).
trait((Head :- _:watched_move(_, _, Cost)), costs) :- holds(Head, Cost).
trait((Head :- _:watched_share(_, _, _, Cost)), costs) :- holds(Head, Cost).
trait((_ :- _:watched_cost(_, _, _)), costs).
trait((_ :- _:watched_moves(_, item(_, Cost, Item), _)), costs) :- holds(Item, Cost).
trait((Head :- _), book) :- functor(Head, после, _).

%!  routine_of(+Call, ?Predicate) is semidet.
routine_of((_, Goal), Predicate) => indicator(Goal, Predicate).
routine_of(Goal, Predicate) => indicator(Goal, Predicate).

calls_undefined(Call, Changes) :-
    routine_of(Call, Routine),
    is_undefined(Name/1),
    functor(Head, Name, 1),
    \+ is_replaced(Head, Changes),
    is_still_called(Routine, Changes, Name/1).

runs(Call, Changes, Name/Arity) :-
    routine_of(Call, Routine),
    own(Name/Arity),
    has_rules(Name/Arity),
    functor(Head, Name, Arity),
    \+ is_replaced(Head, Changes),
    once(( Routine == Name/Arity ; is_still_called(Routine, Changes, Name/Arity) )).
