% Gives a listing its после, цель and h: a problem's rules, with counting and limits laid on.
:- encoding(utf8).
:- module(pyswip_bridge_driver, [run/4, после/3, после/2, цель/1, h/2, moves/4]).
:- set_module(base(system)).

%!  run(:Search, +Rules, +Most, +Report) is nondet.
%   Now and then, at each answer and at the end, Report is told the number of expansions, and
%   a list of the first state whose estimate was infinite, if any.
run(Search, rules(Move, Goal, Estimate), Most, Report) :-
    set_prolog_flag(float_overflow, infinity),     % an estimate may be inf
    Count = count(0, Most, Report, []),
    b_setval('$bridge_run', run(Move, Goal, Estimate, Count)),
    call_cleanup(( Search, report(Count) ), report(Count)).

report(count(Expanded, _, Report, RuledOut)) :- call(Report, [Expanded, RuledOut], _).

%!  после(+State, -Next, -Cost) is nondet.
%!  после(+State, -Next) is nondet.
после(State, Next, Cost) :-
    b_getval('$bridge_run', run(Move, _, _, Count)),
    Count = count(Expanded, Most, _, _),
    (   Expanded < Most -> true ; throw(too_many_expansions) ),
    OneMore is Expanded + 1,
    nb_setarg(1, Count, OneMore),
    (   OneMore mod 1024 =:= 0 -> report(Count) ; true ),      % often enough to show progress
    call(Move, State, Next, Cost).

после(State, Next) :- после(State, Next, _).

%!  цель(+State) is semidet.
цель(State) :-
    b_getval('$bridge_run', run(_, Goal, _, _)),
    call(Goal, State),
    !.

%!  h(+State, -H) is det.
%   A state that has no estimate has 0.
h(State, H) :-
    b_getval('$bridge_run', run(_, _, Estimate, Count)),
    (   Estimate \== none, call(Estimate, State, Found) -> H = Found ; H = 0 ),
    (   float(H), H =:= inf, arg(4, Count, []) -> nb_setarg(4, Count, [State]) ; true ).

% An estimate that a Python function gives.
from_python(Closure, State, H) :- call(Closure, [State], H).

%!  moves(+Move, +State, +Most, -Moves) is det.
%   A state's first moves, uncounted.
moves(Move, State, Most, Moves) :-
    findnsols(Most, [Next, Cost], call(Move, State, Next, Cost), Moves),
    !.
