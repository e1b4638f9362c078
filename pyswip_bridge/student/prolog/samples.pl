% Records the first calls of each of a submission's predicates, and the first answers to them.
% A call that a predicate makes of itself is left out, so a loop counts once.
:- module(pyswip_student_samples,
          [ wrap_for_samples/1, take_samples/1, sampled_call/3, sampled_answer/3,
            sampled_predicate/1, label_samples/1, samples_label/1, wrap/3 ]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(reading, [own/1, indicator/2]).

%!  sampled_call(?Predicate, ?Number, ?Goal) is nondet.
%!  sampled_answer(?Predicate, ?Number, ?Goal) is nondet.
%   The calls of one predicate are numbered from 1. An answer has the number of its call.
:- dynamic sampled_call/3, sampled_answer/3.

%!  samples_label(?Label) is semidet.
%   The present samples were given this label.
:- dynamic samples_label/1.

% Enough for a search to go on from its first successors, whatever its method.
most_calls(40).
most_answers(200).

:- meta_predicate take_samples(0).

%!  wrap_for_samples(+Module) is det.
wrap_for_samples(Module) :-
    forall(own(Predicate), wrap(Module, Predicate, pyswip_student_samples:sampled)).

%!  wrap(+Module, +Predicate, +Wrapper) is det.
%   Each call of Predicate becomes call(Wrapper, Goal, Wrapped), where Wrapped runs its clauses.
wrap(Module, Name/Arity, Wrapper) :-
    functor(Goal, Name, Arity),
    (   predicate_property(Module:Goal, implementation_module(Module)),
        \+ predicate_property(Module:Goal, tabled)
    ->  wrap_predicate(Module:Goal, watched, Wrapped, call(Wrapper, Goal, Wrapped))
    ;   true
    ).

%!  take_samples(:Goal) is det.
%   Goal must succeed. Its samples replace those of the run before.
%   While it runs they are records, since its assertions are undone.
take_samples(Goal) :-
    trie_new(Counts),
    nb_setval('$sample_counts', Counts),
    nb_setval('$sampled_callers', []),
    forall(recorded(sample, _, Stale), erase(Stale)),
    once(Goal),
    retractall(samples_label(_)),
    retractall(sampled_call(_, _, _)),
    retractall(sampled_answer(_, _, _)),
    forall(recorded(sample, Sample, Record), ( erase(Record), assertz(Sample) )).

%!  label_samples(+Label) is det.
label_samples(Label) :- retractall(samples_label(_)), assertz(samples_label(Label)).

%!  sampled_predicate(-Predicate) is nondet.
%   In the order of their first calls.
sampled_predicate(Predicate) :- distinct(Predicate, sampled_call(Predicate, _, _)).

:- public sampled/2.

sampled(Goal, Wrapped) :-
    indicator(Goal, Predicate),
    b_getval('$sampled_callers', Callers),
    (   memberchk(Predicate, Callers)
    ->  call(Wrapped)
    ;   b_setval('$sampled_callers', [Predicate|Callers]),
        sample(Predicate, Goal, Wrapped),
        b_setval('$sampled_callers', Callers)
    ).

sample(Predicate, Goal, Wrapped) :-
    most_calls(MostCalls),
    (   count_up_to(MostCalls, calls(Predicate), Number)
    ->  keep(sampled_call(Predicate, Number, Goal)),
        call(Wrapped),
        most_answers(MostAnswers),
        (   count_up_to(MostAnswers, answers(Predicate), _)
        ->  keep(sampled_answer(Predicate, Number, Goal))
        ;   true
        )
    ;   call(Wrapped)
    ).

keep(Sample) :-
    (   acyclic_term(Sample)
    ->  copy_term_nat(Sample, Plain), recordz(sample, Plain)
    ;   true
    ).

count_up_to(Most, Key, Count) :-
    nb_getval('$sample_counts', Counts),
    ( trie_lookup(Counts, Key, Before) -> true ; Before = 0 ),
    Before < Most,
    Count is Before + 1,
    trie_update(Counts, Key, Count).
