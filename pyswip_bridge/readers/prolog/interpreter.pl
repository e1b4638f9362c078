% Runs a file's clauses as they are written, and lets a referee see each move of its search.
%
% The referee is a goal that is told enter(Call) and leave of each call of the search, and
% collect(Template-Goal) of each answer that findall/3 or its like is about to keep. It may fail.
:- module(reader_interpreter, [prepare_interpreter/1, run/2, run_unheld/1]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3]).
:- autoload(library(error), [instantiation_error/1]).
:- autoload(library(prolog_code), [comma_list/2]).
:- autoload(library(sandbox), [safe_goal/1]).
:- use_module(branches, [collection/3, collects/1, gives_up/1]).
:- use_module(calls,
    [has_clause/2, in_program/2, indicator/2, is_harmless/1, own/1, property_of/2, runnable/2,
     uses/2]).
:- use_module(terms, [conjunction/2]).

:- meta_predicate run(1, +).

:- dynamic refereed/1.          % the search in hand, as Name/Arity
:- dynamic prepared_in/1.       % its module, since one student's submission follows another's
:- dynamic is_cleared/1.        % a predicate of the file's that is allowed with any arguments
:- dynamic runs_by_itself/1.    % a predicate of the file's that has nothing to do with it

%!  prepare_interpreter(+Driver) is det.
prepare_interpreter(Driver) :- refereed(Driver), in_program(_, Module:_), prepared_in(Module), !.
prepare_interpreter(Driver) :-
    retractall(refereed(_)),
    retractall(prepared_in(_)),
    retractall(is_cleared(_)),
    retractall(runs_by_itself(_)),
    forall(( own(Name/Arity), functor(Head, Name, Arity), is_plain(Head, Driver) ),
           assertz(runs_by_itself(Name/Arity))),
    forall(( own(Name/Arity), functor(Head, Name, Arity), is_allowed(Head) ),
           assertz(is_cleared(Name/Arity))),
    in_program(_, Module:_),
    assertz(prepared_in(Module)),
    assertz(refereed(Driver)).

% A student's goal, with all that it may call, must be one that the sandbox allows.
is_allowed(Goal) :- indicator(Goal, Predicate), is_cleared(Predicate), !.
is_allowed(Goal) :- catch(runnable(Goal, _), error(_, _), fail).

is_plain(Goal, Driver) :-
    is_harmless(Goal),
    \+ ( uses(Goal, Used), ( Used == Driver ; Used == sleep/1 ; collects(Used) ) ).

%!  run_unheld(+Goal) is nondet.
%   Runs a goal that prepares for the search. One that would run the search itself fails.
run_unheld(Goal) :- run(bars_the_search, Goal).

bars_the_search(collect(_)).

%!  run(:Referee, +Goal) is nondet.
%   Fails if the goal is a student's, and is not allowed.
run(Referee, Goal) :- strip_module(Goal, _, Plain), is_allowed(Plain), run_inner(Referee, Plain).

% For a part of a goal that has been allowed.
run_inner(Referee, Goal) :- prolog_current_choice(Cut), run(Goal, Cut, Referee).

run(Goal, _, _), var(Goal) => instantiation_error(Goal).
run(!, Cut, _) => prolog_cut_to(Cut).
run(true, _, _) => true.
run((One, Other), Cut, Referee) => run(One, Cut, Referee), run(Other, Cut, Referee).
run((If -> Then ; Else), Cut, Referee) =>
    ( run_inner(Referee, If) -> run(Then, Cut, Referee) ; run(Else, Cut, Referee) ).
run((If *-> Then ; Else), Cut, Referee) =>
    ( run_inner(Referee, If) *-> run(Then, Cut, Referee) ; run(Else, Cut, Referee) ).
run((One ; Other), Cut, Referee) => ( run(One, Cut, Referee) ; run(Other, Cut, Referee) ).
run((If -> Then), Cut, Referee) => ( run_inner(Referee, If) -> run(Then, Cut, Referee) ).
run(_:Goal, _, Referee) => run(Referee, Goal).     % without its module, it may be another goal
run(not(Goal), _, Referee) => \+ run_inner(Referee, Goal).
run(Goal, _, Referee) => run_goal(Goal, Referee).

run_goal(Goal, Referee) :-
    indicator(Goal, Predicate),
    (   refereed(Predicate)
    ->  call(Referee, enter(Goal)), run_clauses(Goal, Referee), call(Referee, leave)
    ;   runs_by_itself(Predicate)
    ->  in_program(Goal, Found), call(Found)
    ;   own(Predicate)
    ->  run_clauses(Goal, Referee)
    ;   run_built_in(Goal, Referee)
    ).

run_clauses(Goal, Referee) :-
    prolog_current_choice(Cut),
    has_clause(Goal, Body),
    (   prints_an_answer(Goal, Body, Printing)
    ->  run(Printing, Cut, Referee)
    ;   run(Body, Cut, Referee)
    ).

% A last clause that ends in fail, so as to print every answer, has found one all the same.
prints_an_answer(Goal, Body, Printing) :-
    comma_list(Body, Goals),
    append(Earlier, [Last], Goals),
    Last == fail,
    refereed(Driver),
    indicator(Goal, Driver),
    \+ gives_up(Goals),
    \+ uses(Body, Driver),
    conjunction(Earlier, Printing).

% What reaches outside Prolog, as halt/0, read/1 and open/3 do, is passed over.
run_built_in(Goal, Referee) :-
    (   with_inner_goals_run(Goal, Referee, Interpreted)
    ->  call(Interpreted)
    ;   stays_inside(Goal)
    ->  in_program(Goal, Found), call(Found)
    ;   true
    ).

with_inner_goals_run(Goal, Referee, Interpreted) :-
    collection(Goal, Template, Inner),
    !,
    Goal =.. [Name, _, _|Results],
    quantified(Inner, Bare, collect(Referee, Bare, Template-Inner), Collecting),
    Interpreted =.. [Name, Template, Collecting|Results].
with_inner_goals_run(\+ Goal, Referee, \+ run_inner(Referee, Goal)).
with_inner_goals_run(once(Goal), Referee, once(run_inner(Referee, Goal))).
with_inner_goals_run(ignore(Goal), Referee, ignore(run_inner(Referee, Goal))).
with_inner_goals_run(time(Goal), Referee, run_inner(Referee, Goal)).
with_inner_goals_run(forall(If, Then), Referee,
                     forall(run_inner(Referee, If), run_inner(Referee, Then))).
with_inner_goals_run(Goal, Referee, run(Referee, Whole)) :-
    Goal =.. [call, Closure|More],
    strip_module(Closure, _, Plain),
    Plain =.. Parts,
    append(Parts, More, All),
    Whole =.. All.

% New stands under the same Variable^ as Bare does.
quantified(Goal, Bare, New, Variable^Quantified) :-
    nonvar(Goal),
    Goal = Variable^Inner,
    !,
    quantified(Inner, Bare, New, Quantified).
quantified(Bare, Bare, New, New).

collect(Referee, Goal, Written) :- run_inner(Referee, Goal), call(Referee, collect(Written)).

stays_inside(sleep(_)) :- !, fail.
stays_inside(throw(Ball)) :- !, subsumes_term(error(_, _), Ball).   % any other hands over an answer
stays_inside(Goal) :- is_harmless(Goal), !.
stays_inside(Goal) :- \+ property_of(Goal, defined), !.    % it will raise its error
stays_inside(Goal) :- functor(Goal, turbo_input, _), !, fail.
stays_inside(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [assert, asserta, assertz, b_getval, b_setval, flag, nb_getval, nb_setval,
                     retract, retractall]),
    !.
stays_inside(Goal) :- in_program(Goal, Found), catch(safe_goal(Found), error(_, _), fail).
