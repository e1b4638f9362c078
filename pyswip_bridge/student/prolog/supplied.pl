% Which undefined predicates we may supply. A call of any other is an error, as it is in swipl.
:- module(pyswip_student_supplied, [promise_book_names/1, may_supply/2, lacks_problem/0]).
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
%   The task has promised it; or it has a usual name, and the submission has no moves of its own;
%   or the submission lacks its whole problem.
may_supply(_, _) :- lacks_problem, !.
may_supply(Name/Arity, _) :-
    are_book_names_promised,
    memberchk(Name/Arity, [после/2, после/3, цель/1, h/2]),
    \+ ( own(Name/Other), Other \== Arity, is_own_successor(Name/Other) ),
    !.
may_supply(Name/_, Replacements) :-
    once(usual_name(_, Name)),
    \+ has_own_moves(Replacements).

%!  lacks_problem is semidet.
%   The task asks only for a search, and the submission leaves its problem to a file that we were
%   not given, under names of its own. Nothing that it defines can be what it meant to call.
lacks_problem :-
    are_book_names_promised,
    once(is_undefined(_)),
    \+ ( own(Name/Arity), Arity > 1, usual_name(move, Name), \+ is_loop(Name/Arity) ),
    \+ ( own(Table), is_table(Table) ),
    forall(is_undefined(Lacking), \+ may_be_meant_by(Lacking, _)).

is_table(Name/Arity) :-
    Arity > 1,
    once(( clause_of(Name/Arity, Fact, true), ground(Fact) )),
    \+ has_rules(Name/Arity).

% It has the name that is called; or it has the arity, and no search that lacks something uses it.
may_be_meant_by(Name/Arity, Predicate) :-
    ( Predicate = Name/_ ; Predicate = _/Arity ),
    own(Predicate),
    \+ is_undefined(Predicate),
    \+ ( own(Search), once(reaches(Search, Name/Arity)),
         ( Search == Predicate ; reaches(Search, Predicate) ) ).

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
