% Saves what a consult can change in a module, so that a failed one can be undone.

:- dynamic tabling/2.           % Module, the argument of a table/1 directive; latest first

% A table's modes cannot be asked for afterwards, so they are noted as they go by.
:- asserta((system:term_expansion((:- Directive), _) :-
       pyswip_bridge:note_tabling(Directive), fail)).

note_tabling(Directive) :-
    subsumes_term(table(_), Directive),
    prolog_load_context(module, Module),
    owns(_, Module),
    arg(1, Directive, Specs),
    asserta(tabling(Module, Specs)).

own_predicate(Module, Head) :-
    current_predicate(_, Module:Head),
    \+ '$get_predicate_attribute'(Module:Head, imported, _),
    \+ '$get_predicate_attribute'(Module:Head, foreign, 1).

import_of(Module, Name/Arity, From) :-
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, imported, From),
    \+ '$get_predicate_attribute'(Module:Head, system, 1),
    functor(Head, Name, Arity).

% Having once called member/2 must not stop a program from defining it. It autoloads again.
forget_autoloaded(Module) :-
    forall(( import_of(Module, Name/Arity, From),
             functor(Head, Name, Arity),
             '$autoload':library_index(Head, From, _) ),
           abolish(Module:Name/Arity)).

remove(Module:Head) :-
    functor(Head, Name, Arity),
    (   is_tabled(Module:Head) -> untable(Module:Name/Arity) ; true ),
    (   '$get_predicate_attribute'(Module:Head, imported, _)
    ->  true
    ;   dynamic(Module:Name/Arity),
        retractall(Module:Head),
        '$set_predicate_attribute'(Module:Head, dynamic, false),
        abolish(Module:Name/Arity)
    ).

is_tabled(Head) :- '$get_predicate_attribute'(Head, tabled, 1).

save(Module, saved(Module, Predicates, Imports, Operators, Flags, Tabling)) :-
    findall(Saved, ( own_predicate(Module, Head), saved(Module:Head, Saved) ), Predicates),
    findall(Import, import_of(Module, Import, _), Imports),
    findall(op(P, Type, Name), current_op(P, Type, Module:Name), Operators),
    findall(Flag-Value,
            ( '$member'(Flag, [double_quotes, back_quotes, unknown, occurs_check, prefer_rationals]),
              current_prolog_flag(Module:Flag, Value) ),
            Flags),
    findall(Spec, tabling(Module, Spec), Tabling).

saved(Module:Head, predicate(Head, Properties, Clauses)) :-
    findall(Key-Value,
            ( '$member'(Key, [(dynamic), tabled, (meta_predicate)]),
              '$get_predicate_attribute'(Module:Head, Key, Value) ),
            Properties),
    findall(Clause, rule(Module:Head, Clause), Clauses).

restore(saved(Module, Predicates, Imports, Operators, Flags, Tabling)) :-
    retractall(tabling(Module, _)),
    forall('$member'(Spec, Tabling), assertz(tabling(Module, Spec))),
    forall(( import_of(Module, Import, _), \+ memberchk(Import, Imports) ), abolish(Module:Import)),
    forall(( own_predicate(Module, Head), saved(Module:Head, Now),
             \+ ( '$member'(Before, Predicates), Before =@= Now ) ),
           remove(Module:Head)),
    forall(( '$member'(Saved, Predicates), arg(1, Saved, Head), \+ own_predicate(Module, Head) ),
           reinstate(Module, Saved)),
    forall(( current_op(P, Type, Module:Name), \+ memberchk(op(P, Type, Name), Operators) ),
           op(0, Type, Module:Name)),
    forall(( '$member'(op(P, Type, Name), Operators), \+ current_op(P, Type, Module:Name) ),
           op(P, Type, Module:Name)),
    forall('$member'(Flag-Value, Flags), set_prolog_flag(Module:Flag, Value)).

reinstate(Module, predicate(Head, Properties, Clauses)) :-
    functor(Head, Name, Arity),
    dynamic(Module:Name/Arity),
    (   memberchk((meta_predicate)-Modes, Properties) -> meta_predicate(Module:Modes) ; true ),
    forall('$member'(Clause, Clauses), assertz(Module:Clause)),
    (   memberchk((dynamic)-1, Properties) -> true ; compile_predicates([Module:Name/Arity]) ),
    (   \+ memberchk(tabled-1, Properties)
    ->  true
    ;   tabling(Module, Specs), moded_spec(Specs, Head, Spec)
    ->  table(Module:Spec)
    ;   table(Module:Name/Arity)
    ).

moded_spec((One, Others), Head, Spec) :-
    !,
    ( moded_spec(One, Head, Spec) ; moded_spec(Others, Head, Spec) ).
moded_spec(Spec, Head, Spec) :- \+ Spec \= Head.
