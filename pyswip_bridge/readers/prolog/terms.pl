% Small relations on terms. They compare with ==, so that reading a clause never binds it.
:- module(reader_terms,
    [argument_of/3, conjunction/2, disjunction/2, distinct_variants/2, holds/2, is_cons/3, named/4,
     part_of/2, replaced/3, shares_variables/2, variables_outside/3]).
:- set_module(base(system)).

:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).

%!  part_of(-Part, +Term) is nondet.
part_of(Term, Term).
part_of(Part, Term) :- compound(Term), arg(_, Term, Argument), part_of(Part, Argument).

%!  holds(+Term, +Part) is semidet.
%   Part is Term, or stands somewhere inside it.
holds(Term, Part) :- part_of(Found, Term), Found == Part, !.

%!  shares_variables(+One, +Other) is semidet.
shares_variables(One, Other) :-
    term_variables(One, Variables),
    member(Variable, Variables),
    holds(Other, Variable),
    !.

%!  variables_outside(+Term, +Known, -Outside) is det.
%   Outside has the variables of Term that Known lacks.
variables_outside(Term, Known, Outside) :-
    term_variables(Known, Old),
    term_variables(Old+Term, All),
    append(Old, Outside, All).

%!  is_cons(+Term, -First, -Rest) is semidet.
is_cons(Term, First, Rest) :- nonvar(Term), Term = [First|Rest].

%!  argument_of(+Goal, ?Place, ?Argument) is nondet.
argument_of(Goal, Place, Argument) :- compound(Goal), arg(Place, Goal, Argument).

%!  replaced(+Pairs, +Term, -New) is det.
%   Each part of Term that is the left of a pair gives way to its right.
replaced(Pairs, Term, New) :- member(Old-Replacement, Pairs), Old == Term, !, New = Replacement.
replaced(Pairs, Term, New) :-
    compound(Term),
    !,
    compound_name_arguments(Term, Name, Parts),
    maplist(replaced(Pairs), Parts, NewParts),
    compound_name_arguments(New, Name, NewParts).
replaced(_, Term, Term).

%!  conjunction(+Goals, -Body) is det.
conjunction([], true).
conjunction([Goal], Goal) :- !.
conjunction([Goal|Goals], (Goal, Rest)) :- conjunction(Goals, Rest).

%!  disjunction(+Goals, -Body) is semidet.
disjunction([Goal], Goal) :- !.
disjunction([Goal|Goals], (Goal ; Rest)) :- disjunction(Goals, Rest).

%!  distinct_variants(+Terms, -Distinct) is det.
distinct_variants([], []).
distinct_variants([Term|Terms], [Term|Distinct]) :-
    exclude(=@=(Term), Terms, Others),
    distinct_variants(Others, Distinct).

%!  named(?Name, +Term, +Goals, -Named) is det.
%   The goals, speaking of Term by the variable Name: a state that they spell out each time
%   is simply replaced, and any other is unified with it first.
named(Name, Term, Goals, Goals) :- var(Term), !, Name = Term.
named(Name, Term, Goals, Named) :-
    replaced([Term-Name], Goals, Named),
    holds(Named, Name),
    \+ ground(Term),
    \+ shares_variables(Term, Named),
    !.
named(Name, Term, Goals, [Name = Term|Goals]).
