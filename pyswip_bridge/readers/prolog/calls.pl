% Which predicates the program has, which of them call which, and what they do besides answering.
:- module(reader_calls,
    [calls/2, clause_of/3, defined/1, does/3, effect/2, fills/2, has_clause/2, has_rules/1,
     in_program/2, index_calls/0, indicator/2, is_harmless/1, is_marked/1, is_own/1, is_recursive/1,
     marked/1, marks/2, meta_argument/2, note_marks/1, only_prints/1, own/1, program_module/1,
     property_of/2, reaches/2, rule_of/3, runnable/2, subgoal/2, uses/2]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(sandbox), [safe_goal/1]).

:- dynamic own/1.               % Name/Arity
:- dynamic calls/2.             % Caller, Called: a predicate of ours, and any predicate

% The program is in `user`, unless it is a student's submission, which has a module of its own.
:- dynamic program_module/1.

%!  in_program(+Goal, -Qualified) is det.
in_program(Head, Module:Head) :- ( program_module(Own) -> Module = Own ; Module = user ).

%!  property_of(+Head, ?Property) is nondet.
property_of(Head, Property) :- in_program(Head, Found), predicate_property(Found, Property).

%!  has_clause(+Head, -Body) is nondet.
has_clause(Head, Body) :- in_program(Head, Found), clause(Found, Body).

%!  runnable(+Goal, -Qualified) is det.
%   Raises an error if the goal is a student's, and the sandbox does not allow it.
runnable(Goal, Found) :-
    in_program(Goal, Found),
    (   program_module(_) -> sandbox:safe_goal(Found) ; true ).

%!  index_calls is det.
%   Fills own/1 and calls/2 from the program as it now is.
index_calls :-
    retractall(own(_)),
    retractall(calls(_, _)),
    forall(defines(Predicate), assertz(own(Predicate))),
    forall(( rule_of(Caller, _, Body), subgoal(Body, Goal), indicator(Goal, Called),
             \+ calls(Caller, Called) ),
           assertz(calls(Caller, Called))).

%!  defined(-Predicates) is det.
%   The program's predicates, each as [Name, Arity].
defined(Predicates) :- findall([Name, Arity], defines(Name/Arity), Predicates).

defines(Name/Arity) :-
    in_program(_, Module:_),
    pyswip_bridge:defined_predicates(Module, Listed),
    msort(Listed, Predicates),  % Prolog's own order depends on what it has loaded before
    member([Name, Arity], Predicates),
    Name/Arity \== (not)/1,     % however the file spells it out, it is negation
    \+ is_turbos(Name),
    functor(Head, Name, Arity),
    property_of(Head, implementation_module(Source)),
    module_property(Source, class(user)).

is_turbos(Name) :- sub_atom(Name, 0, _, _, turbo_).     % a built-in, as translated

%!  indicator(+Goal, ?Predicate) is semidet.
indicator(Goal, Name/Arity) :- callable(Goal), functor(Goal, Name, Arity, _).

%!  is_own(+Goal) is semidet.
is_own(Goal) :- indicator(Goal, Predicate), own(Predicate).

%!  clause_of(?Predicate, -Head, -Body) is nondet.
clause_of(Name/Arity, Head, Body) :-
    own(Name/Arity),
    functor(Head, Name, Arity),
    has_clause(Head, Body).

%!  rule_of(?Predicate, -Head, -Body) is nondet.
rule_of(Predicate, Head, Body) :-
    has_rules(Predicate),
    clause_of(Predicate, Head, Body),
    Body \== true.

%!  has_rules(?Predicate) is nondet.
has_rules(Name/Arity) :-
    own(Name/Arity),
    functor(Head, Name, Arity),
    \+ property_of(Head, number_of_rules(0)).

%!  subgoal(+Body, -Goal) is nondet.
%   Each goal that the body calls, through control constructs and meta-predicates.
subgoal(Body, Goal), var(Body) => Goal = unknown_goal.
subgoal(_:Body, Goal) => subgoal(Body, Goal).
subgoal(_^Body, Goal) => subgoal(Body, Goal).
subgoal(Body, Goal), compound(Body), compound_name_arguments(Body, >>, [_, Inner|_]) =>
    subgoal(Inner, Goal).
subgoal(Body, Goal), callable(Body) =>
    (   Goal = Body
    ;   meta_argument(Body, Inner), subgoal(Inner, Goal)
    ).
subgoal(_, _) => fail.

%!  meta_argument(+Goal, -Inner) is nondet.
meta_argument(Goal, Inner) :-
    \+ is_own(Goal),
    property_of(Goal, meta_predicate(Modes)),
    arg(Place, Modes, Mode),
    arg(Place, Goal, Closure),
    completed(Mode, Closure, Inner).

completed(^, Goal, Goal).
completed(//, Closure, Goal) :- completed(2, Closure, Goal).
completed(Missing, Closure, Goal) :-
    integer(Missing),
    strip_module(Closure, _, Plain),
    (   Missing > 0, callable(Plain)
    ->  Plain =.. Parts, length(More, Missing), append(Parts, More, All), Goal =.. All
    ;   Goal = Plain
    ).

%!  uses(+Body, ?Predicate) is nondet.
%   The body calls the predicate, directly or through the program's own.
uses(Body, Predicate) :-
    findall(Called, ( subgoal(Body, Goal), indicator(Goal, Called) ), Direct),
    closure(Direct, [], All),
    member(Predicate, All).

closure([], Found, Found).
closure([Predicate|Waiting], Found, All) :-
    (   memberchk(Predicate, Found)
    ->  closure(Waiting, Found, All)
    ;   findall(Called, calls(Predicate, Called), More, Waiting),
        closure(More, [Predicate|Found], All)
    ).

%!  reaches(+Caller, ?Predicate) is nondet.
reaches(Caller, Predicate) :-
    findall(Called, calls(Caller, Called), Direct),
    closure(Direct, [], All),
    member(Predicate, All).

%!  is_recursive(+Predicate) is semidet.
is_recursive(Predicate) :- once(reaches(Predicate, Predicate)).

%!  does(+Body, ?Effect, -Name/Arity) is nondet.
does(Body, Effect, Name/Arity) :-
    uses(Body, Name/Arity),
    \+ own(Name/Arity),
    effect(Effect, Names),
    memberchk(Name, Names).

%!  effect(?Effect, -Names) is nondet.
%   The built-in predicates that have each effect.
effect(prints, [ansi_format, flush_output, format, get_time, nl, portray_clause, print,
                print_message, put, put_char, sleep, statistics, tab, write, write_canonical,
                write_term, turbo_writef, writef, writeln, writeq]).
effect(changes, [abolish, assert, asserta, assertz, erase, flag, nb_setval, recorda, recordz,
                 retract, retractall, set_flag]).
effect(varies, [get_char, get_single_char, maybe, random, random_between, random_member,
                random_select, read, read_line_to_string, turbo_input, turbo_random]).
effect(makes_atoms, [atom_chars, atom_codes, atom_concat, atom_string, atom_to_term,
                     atomic_list_concat, char_code, downcase_atom, format, name, split_string,
                     string_chars, string_codes, string_concat, string_to_atom, sub_atom,
                     sub_string, term_to_atom, turbo_frontchar, turbo_frontstr,
                     turbo_fronttoken, turbo_str_int, turbo_upper_lower, unknown_goal,
                     upcase_atom, =..]).

%!  is_harmless(+Body) is semidet.
%   It can be tried unasked: at worst it prints.
is_harmless(Body) :- forall(uses(Body, Predicate), once(harmless(Predicate))).

harmless(Predicate) :- own(Predicate).
harmless(Name/_) :- effect(prints, Names), memberchk(Name, Names).
harmless(Name/_) :-
    memberchk(Name, [',', ;, ->, *->, \+, !, =, \=, ==, \==, <, >, =<, >=, =:=, =\=, @<, @>, @=<,
                     @>=, =.., is, arg, atom, atom_chars, atom_concat, atom_length, atomic, bagof,
                     between, call, compare, copy_term, fail, false, findall, forall, functor,
                     ground, integer, is_list, keysort, length, memberchk, msort, nonvar, not,
                     number, once, plus, setof, sort, succ, true, turbo_equal, var]).
harmless(Name/Arity) :-
    functor(Head, Name, Arity),
    property_of(Head, implementation_module(Library)),
    memberchk(Library, [aggregate, apply, assoc, clpfd, dif, heaps, lists, ordsets, pairs]).

%!  only_prints(+Goal) is semidet.
%   Whether a goal does nothing but print, and perhaps walk a list to do so.
only_prints(Goal) :-
    once(does(Goal, prints, _)),
    forall(( uses(Goal, Name/Arity), \+ own(Name/Arity) ),
           ( effect(prints, Names), memberchk(Name, Names)
           ; memberchk(Name, [',', !, true, forall, maplist, member, reverse, length]) )).

%!  fills(?Asserter, ?Predicate) is nondet.
%   A clause of Asserter asserts facts of the predicate.
fills(Asserter, Predicate) :-
    member(Name, [assert, asserta, assertz]),
    calls(Asserter, Name/1),
    rule_of(Asserter, _, Body),
    subgoal(Body, Change),
    Change =.. [Name, Fact],
    strip_module(Fact, _, Plain),
    indicator(Plain, Predicate).

%!  marks(+Driver, ?Predicate) is nondet.
%   The search asserts facts of the predicate as it goes.
marks(Driver, Predicate) :-
    fills(Asserter, Predicate),
    once(( Asserter == Driver ; reaches(Driver, Asserter) )).

:- dynamic marked/1.            % a predicate that the search in hand asserts as it goes

%!  note_marks(+Driver) is det.
%   Makes this the search in hand.
note_marks(Driver) :-
    retractall(marked(_)),
    forall(marks(Driver, Predicate), assertz(marked(Predicate))).

%!  is_marked(+Goal) is semidet.
%   The goal looks up a fact that the search in hand asserts.
is_marked(clause(Goal, _)) :- !, is_marked(Goal).
is_marked(Goal) :- indicator(Goal, Predicate), marked(Predicate), !.
