/** <module> Carries a program's state from one of its engines to the next

Flags, global variables, thread-local clauses, streams and messages belong to an engine.
*/
:- module(pyswip_bridge_handover, [hand_over/1, take_over/1, forget_state/1, may_stack/0]).
:- set_module(base(system)).
:- autoload(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).

% What b_setval/2 sets belongs to one query, so it stays behind. We note what it covers up.
note_covered(Name) :-
    (   atom(Name), is_programs(Name), covered(Covered), \+ memberchk(Name-_, Covered)
    ->  findall(Value, nb_current(Name, Value), Beneath),
        b_setval('$bridge_covered', [Name-Beneath|Covered])
    ;   true
    ).

covered(Covered) :- ( nb_current('$bridge_covered', Found) -> Covered = Found ; Covered = [] ).

is_programs(Name) :- \+ string_code(1, Name, 0'$).

:- wrap_predicate(system:b_setval(Name, _), bridge, Set,
                  ( pyswip_bridge_handover:note_covered(Name), Set )).

%!  may_stack is semidet.
%   A request may run on top of the open query, unless it would see that query's own state, such
%   as a CHR store, or might call a Python function that resumes it.
may_stack :-
    covered([]),
    \+ current_module(chr_runtime),
    \+ current_prolog_flag(bridge_has_functions, true).

%!  hand_over(+Program) is det.
%   Records this engine's state, for the program's next engine to take over.
hand_over(Program) :-
    findall(Item, item(Item), Items),
    forget_state(Program),
    thread_self(Engine),
    recorda(pyswip_bridge, state(Program, Engine, Items)).

%!  take_over(+Program) is det.
%   Gives this engine the state that another has recorded, if one has.
take_over(Program) :-
    (   recorded(pyswip_bridge, state(Program, From, Items)), \+ thread_self(From)
    ->  adopt_all(Items),
        take_messages(From)
    ;   true
    ),
    forget_state(Program).

%!  forget_state(+Program) is det.
forget_state(Program) :-
    forall(recorded(pyswip_bridge, state(Program, _, _), Record), erase(Record)).

take_messages(From) :-
    (   current_prolog_flag(threads, true), thread_get_message(From, Message, [timeout(0)])
    ->  thread_self(Engine),
        thread_send_message(Engine, Message),
        take_messages(From)
    ;   true
    ).

adopt_all(Items) :-
    forall(( global(Name, _), \+ memberchk(global(Name, _), Items), is_uncovered(Name) ),
           nb_delete(Name)),
    forall(member(Item, Items), ignore(catch(adopt(Item), error(_, _), true))),
    abolish_private_tables.     % what the other engine did may have made them stale

item(flag(Flag, Value)) :- current_prolog_flag(Flag, Value).
item(global(Name, Value)) :- global(Name, Value).
item(global('$bridge_console', Streams)) :- nb_current('$bridge_console', Streams).
item(clauses(Head, Clauses)) :- local_predicate(Head), clauses(Head, Clauses).
item(alias(Alias, Stream)) :-
    member(Alias, [user_input, user_output, user_error]),
    stream_property(Stream, alias(Alias)).
item(streams(Input, Output)) :- current_input(Input), current_output(Output).
item(random(State)) :- catch(random_property(state(State)), error(_, _), fail).

adopt(flag(Flag, Value)) :-
    \+ current_prolog_flag(Flag, Value),
    set_prolog_flag(Flag, Value).
adopt(global(Name, Value)) :-
    is_uncovered(Name),
    \+ ( nb_current(Name, Own), Own =@= Value ),
    nb_setval(Name, Value).
adopt(clauses(Module:Head, Clauses)) :-
    \+ ( clauses(Module:Head, Own), Own =@= Clauses ),
    retractall(Module:Head),
    forall(member(Clause, Clauses), assertz(Module:Clause)).
adopt(alias(Alias, Stream)) :- set_stream(Stream, alias(Alias)).
adopt(streams(Input, Output)) :- set_input(Input), set_output(Output).
adopt(random(State)) :- set_random(state(State)).

global(Name, Value) :-
    covered(Covered),
    nb_current(Name, Current),
    is_programs(Name),
    (   memberchk(Name-Beneath, Covered) -> Beneath = [Value] ; Value = Current ).

is_uncovered(Name) :- covered(Covered), \+ memberchk(Name-_, Covered).

local_predicate(Module:Head) :-
    module_property(Module, class(user)),
    predicate_property(Module:Head, thread_local),
    \+ predicate_property(Module:Head, imported_from(_)).

clauses(Module:Head, Clauses) :- findall((Head :- Body), clause(Module:Head, Body), Clauses).
