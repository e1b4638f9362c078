% Which undefined predicates we may supply. A call of any other is an error, as it is in swipl.
:- module(pyswip_student_supplied, [promise_book_names/1, may_supply/2]).
:- use_module(library(lists), [member/2]).
:- use_module(build, [is_undefined/1, is_loop/1, replaces_successor/2]).
:- use_module(reading).
:- use_module(source, [usual_name/2]).

:- dynamic are_book_names_promised/0.

%!  promise_book_names(+IsPromised:boolean) is det.
%   A task promises them unless the student is to write the problem too.
promise_book_names(IsPromised) :-
    retractall(are_book_names_promised),
    ( IsPromised == true -> assertz(are_book_names_promised) ; true ).

%!  may_supply(+Predicate, +Replacements) is semidet.
%   The task has promised it; or it has a usual name, and the submission has no moves of its own.
may_supply(Name/Arity, _) :-
    are_book_names_promised,
    memberchk(Name/Arity, [после/2, после/3, цель/1, h/2]),
    \+ ( own(Name/Other), Other \== Arity, is_own_successor(Name/Other) ),
    !.
may_supply(Name/_, Replacements) :-
    once(usual_name(_, Name)),
    \+ has_own_moves(Replacements).

has_own_moves(Replacements) :-
    replaces_successor(Replacements, Predicate),
    is_own_successor(Predicate).
has_own_moves(_) :-
    own(Name/Arity),
    memberchk(Arity, [2, 3]),
    once(usual_name(move, Name)),
    \+ is_loop(Name/Arity),
    is_own_successor(Name/Arity).

% It is defined, and does more than pass on moves that the submission lacks.
is_own_successor(Predicate) :-
    \+ is_undefined(Predicate),
    \+ ( reaches(Predicate, Name/Arity), is_undefined(Name/Arity), usual_name(move, Name) ).
