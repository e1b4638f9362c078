% What the probes of a Prolog listing call. It is loaded in front of the listing.
:- style_check(-singleton).

record_with(Record) :- b_setval('$bridge_record', Record).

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

