% What the probes of a Prolog listing call.
:- module(pyswip_bridge_steps, [record_with/1, step/4]).

%!  record_with(+Record) is det.
%   Each step from now on is reported to Record, which is a function in Python.
record_with(Record) :- b_setval('$bridge_record', Record).

%!  step(+Probe, +State, +Depth, +Expressions) is det.
%   Reports a step. A Depth that is a list stands for its length.
step(Probe, State, Depth, Expressions) :-
    (   is_list(Depth) -> length(Depth, Level) ; figure(Depth, Level) ),
    figures(Expressions, Values),
    b_getval('$bridge_record', Record),
    call(Record, [Probe, State, [Level|Values]], _).

figures([], []).
figures([Expression|Expressions], [Value|Values]) :-
    figure(Expression, Value),
    figures(Expressions, Values).

figure(Expression, none) :- Expression == none, !.
figure(Expression, Value) :- Value is Expression.
