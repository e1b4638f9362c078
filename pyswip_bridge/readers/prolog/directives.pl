% Lets the reader see the calls that a file's directives make. Loading the file keeps none of them.
:- module(reader_directives, [keep_directives/1]).
:- set_module(base(system)).

:- use_module(library(lists), [member/2]).
:- use_module(calls, [in_program/2, is_recursive/1, uses/2]).

%!  keep_directives(+Text) is semidet.
%   Each directive of Text that may run a search becomes a rule of directive/0.
%   Fails if there is none.
keep_directives(Text) :-
    in_program(directive, Module:Head),
    setup_call_cleanup(open_string(Text, Stream),
                       findall(Goal, searching_directive(Stream, Module, Goal), Goals),
                       close(Stream)),
    Goals \== [],
    \+ current_predicate(_, Module:Head),
    forall(member(Goal, Goals), assertz(Module:(Head :- Goal))).

searching_directive(Stream, Module, Goal) :-
    repeat,
    read_term(Stream, Term, [module(Module), syntax_errors(quiet)]),
    (   Term == end_of_file
    ->  !, fail
    ;   member(Term, [(:- Goal), (?- Goal)]),
        once(( uses(Goal, Predicate), is_recursive(Predicate) ))
    ).
