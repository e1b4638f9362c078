/** <module> Adds, removes and lists a program's clauses */
:- module(pyswip_bridge_clauses,
          [change_clauses/2, compilable/1, defined_predicates/2, forget_autoloaded/0,
           has_functor/2, is_users_file/1]).
:- set_module(base(system)).

%!  change_clauses(+How, +Term) is semidet.
%   How is assertz, asserta, retract or retractall. A grammar rule is added as its clause.
change_clauses(How, Term) :-
    compilable(Term),
    as_clause(Term, How, Clause),
    call(How, user:Clause).

as_clause((:- _), _, _) => throw(bridge(directive)).
as_clause((?- _), _, _) => throw(bridge(directive)).
as_clause((Head --> Body), How, Clause), memberchk(How, [assertz, asserta]) =>
    dcg_translate_rule((Head --> Body), Clause).
as_clause((_ --> _), _, _) => throw(bridge(grammar_rule)).
as_clause(Term, _, Clause) => Clause = Term.

%!  compilable(+Clause) is det.
%   Throws if Clause is so deep that the compiler, which recurses in C on all but a term's last
%   argument, would crash.
compilable(Clause) :-
    Limit = 10000,
    (   '$term_size'(Clause, Limit, _) -> true
    ;   nests_within(Clause, Limit) -> true
    ;   throw(bridge(too_deep(Limit)))
    ).

nests_within(Term, Limit) :-
    (   compound(Term), compound_name_arity(Term, _, Arity), Arity > 0
    ->  Limit > 0,
        Less is Limit - 1,
        forall(( arg(Place, Term, Part), Place < Arity ), nests_within(Part, Less)),
        arg(Arity, Term, Last),
        nests_within(Last, Limit)
    ;   true
    ).

%!  has_functor(+Term, +Name) is semidet.
%   Term, or some part of it, is a compound of that name.
has_functor(Term, Name) :-
    compound(Term),
    ( compound_name_arity(Term, Name, _) ; arg(_, Term, Part), has_functor(Part, Name) ),
    !.

%!  defined_predicates(+Module, -Predicates:list) is det.
%   Each is [Name, Arity]. SWI-Prolog's own hooks in `user` count once the program uses them.
defined_predicates(Module, Predicates) :-
    findall([Name, Arity],
            ( current_predicate(Name, Module:Head),
              \+ is_prologs_own(Module:Head),
              functor(Head, _, Arity) ),
            Predicates).

is_prologs_own(user:thread_message_hook(_, _, _)).
is_prologs_own(Head) :- predicate_property(Head, imported_from(system)).
is_prologs_own(_:Head) :- functor(Head, Name, _), sub_atom(Name, 0, _, _, $).
is_prologs_own(Head) :-
    predicate_property(Head, multifile),
    \+ ( nth_clause(Head, _, Clause), clause_property(Clause, source(File)),
         is_users_file(File), \+ module_property(pyswip_bridge_loader, file(File)) ).

%!  is_users_file(+File) is semidet.
%   File is no part of SWI-Prolog.
is_users_file(File) :-
    current_prolog_flag(home, Home),
    \+ sub_atom(File, 0, _, _, Home).

%!  forget_autoloaded is det.
%   Having once called last/2 must not stop a program from defining it. It autoloads again.
forget_autoloaded :-
    forall(( predicate_property(user:Head, imported_from(Library)),
             '$autoload':library_index(Head, Library, _),
             functor(Head, Name, Arity) ),
           abolish(user:Name/Arity)).
