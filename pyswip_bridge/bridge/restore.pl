% Saves a module's predicates and operators, so that a failed consult can be undone.

own_predicate(Module, Head) :-
    current_predicate(_, Module:Head),
    \+ '$get_predicate_attribute'(Module:Head, imported, _),
    \+ '$get_predicate_attribute'(Module:Head, foreign, 1).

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

save(Module, saved(Module, Predicates, Operators)) :-
    findall(Saved, ( own_predicate(Module, Head), saved(Module:Head, Saved) ), Predicates),
    findall(op(P, Type, Name), current_op(P, Type, Module:Name), Operators).

saved(Module:Head, predicate(Head, Dynamic, Tabling, Clauses)) :-
    '$get_predicate_attribute'(Module:Head, dynamic, Dynamic),
    (   is_tabled(Module:Head) -> Tabling = tabled ; Tabling = plain ),
    findall((Head :- Body), clause(Module:Head, Body), Clauses).

restore(saved(Module, Predicates, Operators)) :-
    forall(( own_predicate(Module, Head), saved(Module:Head, Now),
             \+ ( '$member'(Before, Predicates), Before =@= Now ) ),
           remove(Module:Head)),
    forall(( '$member'(Saved, Predicates), arg(1, Saved, Head), \+ own_predicate(Module, Head) ),
           reinstate(Module, Saved)),
    forall(( current_op(P, Type, Module:Name), \+ memberchk(op(P, Type, Name), Operators) ),
           op(0, Type, Module:Name)),
    forall(( '$member'(op(P, Type, Name), Operators), \+ current_op(P, Type, Module:Name) ),
           op(P, Type, Module:Name)).

reinstate(Module, predicate(Head, Dynamic, Tabling, Clauses)) :-
    functor(Head, Name, Arity),
    dynamic(Module:Name/Arity),
    forall('$member'(Clause, Clauses), assertz(Module:Clause)),
    (   Dynamic == 1 -> true ; compile_predicates([Module:Name/Arity]) ),
    (   Tabling == tabled -> table(Module:Name/Arity) ; true ).
