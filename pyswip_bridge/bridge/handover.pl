% Carries what belongs to an engine, rather than to the whole Prolog, to a program's next engine.

% What b_setval/2 sets belongs to one query, so it stays behind. We note what it covers up.
note_covered(Name) :-
    (   atom(Name), is_programs(Name), covered(Covered), \+ memberchk(Name-_, Covered)
    ->  findall(Value, nb_current(Name, Value), Beneath),
        b_setval('$bridge_covered', [Name-Beneath|Covered])
    ;   true
    ).

covered(Covered) :- ( nb_current('$bridge_covered', Found) -> Covered = Found ; Covered = [] ).

is_programs(Name) :- \+ string_code(1, Name, 0'$).

:- wrap_predicate(system:b_setval(Name, _), bridge, Set, ( pyswip_bridge:note_covered(Name), Set )).

%!  may_stack is semidet.
%   A request may run on top of the open query, unless it would see that query's own state, such
%   as a CHR store, or might call a Python function that resumes it.
may_stack :-
    covered([]),
    \+ current_module(chr_runtime),
    \+ current_prolog_flag(bridge_has_functions, true).

hand_over(Parcel) :-
    findall(Item, item(Item), Items),
    forall(recorded(pyswip_bridge, Parcel-_, Old), erase(Old)),
    recorda(pyswip_bridge, Parcel-Items).

take_over(Parcel) :-
    once(recorded(pyswip_bridge, Parcel-Items, Record)),
    erase(Record),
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
    Module \== pyswip_bridge,
    predicate_property(Module:Head, thread_local),
    \+ predicate_property(Module:Head, imported_from(_)).

clauses(Module:Head, Clauses) :- findall((Head :- Body), clause(Module:Head, Body), Clauses).
