% Lets the reader see the calls that a file makes in its directives, or shows in its comments.
% Loading the file keeps none of them.
:- module(reader_directives, [keep_queries/1, kept_query/1, shown_query/2]).
:- set_module(base(system)).

:- use_module(library(lists), [member/2]).
:- use_module(calls, [in_program/2, is_own/1, is_recursive/1, subgoal/2, uses/2]).

%!  kept_query(?Goal) is nondet.
:- dynamic kept_query/1.

longest_query(500).             % characters; too few for the nesting that crashes Prolog's reader

%!  keep_queries(+Text) is det.
%   Keeps only the directives of Text that may run a search, or else such queries in its comments.
keep_queries(Text) :-
    retractall(kept_query(_)),
    forall(( member(Where, [directive, shown_query]), \+ kept_query(_),
             call(Where, Text, Goal), may_search(Goal) ),
           assertz(kept_query(Goal))).

may_search(Goal) :- uses(Goal, Predicate), is_recursive(Predicate), !.

directive(Text, Goal) :-
    setup_call_cleanup(open_string(Text, Stream), directive_in(Stream, Goal), close(Stream)).

directive_in(Stream, Goal) :-
    in_program(_, Module:_),
    repeat,
    catch(read_term(Stream, Term, [module(Module)]), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !, fail
    ;   member(Term, [(:- Goal), (?- Goal)])
    ).

%!  shown_query(+Text, -Goal) is nondet.
%   Goal calls one of the program's own predicates, after the prompt ?- on a line of Text.
%   The rest of that query is dropped, as nothing else in a comment may be run.
shown_query(Text, Goal) :-
    in_program(_, Module:_),
    split_string(Text, "\n", "", Lines),
    member(Line, Lines),
    sub_string(Line, _, _, After, "?-"),
    longest_query(Longest), After =< Longest,
    sub_string(Line, _, After, 0, Written),
    catch(term_string(Query, Written, [module(Module)]), error(_, _), fail),
    subgoal(Query, Goal),
    is_own(Goal).
