/** <module> Python functions as predicates */
:- module(pyswip_bridge_functions, [define_function/2, call_function/3]).
:- set_module(base(system)).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(clauses).
:- use_module(console).
:- use_module(python).

%!  define_function(+Name, +Definitions) is det.
%   Makes the predicates of Program.register, each given as [Arity, IsTest, Key].
%   They may replace only others that were made in the same way.
define_function(Name, Definitions) :-
    forget_autoloaded,
    forall(member([Arity|_], Definitions), must_be_free(Name, Arity)),
    create_prolog_flag(bridge_has_functions, true, []),
    forall(member([Arity, IsTest, Key], Definitions),
           ( length(All, Arity),
             ( IsTest == true -> Arguments = All ; once(append(Arguments, [Result], All)) ),
             Head =.. [Name|All],
             dynamic(user:Name/Arity),
             retractall(user:Head),
             assertz((user:Head :-
                          pyswip_bridge_functions:call_function(Key, Arguments, Result))) )).

must_be_free(Name, Arity) :-
    functor(Head, Name, Arity),
    (   is_taken(Head)
    ->  throw(error(permission_error(redefine, procedure, Name/Arity), _))
    ;   true
    ).

is_taken(Head) :-
    current_predicate(_, system:Head),
    predicate_property(system:Head, iso).
is_taken(Head) :-
    current_predicate(_, user:Head),
    \+ predicate_property(user:Head, system),
    clause(user:Head, Body),
    Body \= pyswip_bridge_functions:call_function(_, _, _).

%!  call_function(+Key, +Arguments:list, ?Result) is nondet.
%   Result is what the function returns, or each value that it yields.
call_function(Key, Arguments, Result) :-
    flush_console,
    python([call, Key, Arguments], Reply),
    (   Reply = iterator(Iterator)
    ->  call_cleanup(iterate(Iterator, Result), python([close, Iterator], _))
    ;   Reply = [Result]
    ).

iterate(Iterator, Result) :-
    repeat,
    flush_console,
    python([next, Iterator], Items),
    (   Items == [] -> !, fail ; Items = [Result] ).
