% What library(sandbox) lets through beyond its own list, and harmless forms of what it does not.
:- use_module(library(sandbox)).
:- use_module(library(writef), []).

:- multifile sandbox:safe_primitive/1, sandbox:safe_meta/2, sandbox:safe_global_variable/1.

% Only the standard streams can be named, since no file can be opened.
sandbox:safe_primitive(system:current_output(_)).
sandbox:safe_primitive(system:flush_output).
sandbox:safe_primitive(system:flush_output(_)).
sandbox:safe_primitive(system:nl).
sandbox:safe_primitive(system:nl(_)).
sandbox:safe_primitive(system:print(_)).
sandbox:safe_primitive(system:put(_)).
sandbox:safe_primitive(system:put_char(_)).
sandbox:safe_primitive(system:tab(_)).
sandbox:safe_primitive(system:ttyflush).
sandbox:safe_primitive(system:write(_)).
sandbox:safe_primitive(system:write_canonical(_)).
sandbox:safe_primitive(system:writeln(_)).
sandbox:safe_primitive(system:writeq(_)).
sandbox:safe_primitive(system:print(_, _)).
sandbox:safe_primitive(system:put_char(_, _)).
sandbox:safe_primitive(system:tab(_, _)).
sandbox:safe_primitive(system:write(_, _)).
sandbox:safe_primitive(system:writeln(_, _)).
sandbox:safe_primitive(system:writeq(_, _)).
sandbox:safe_primitive(system:write_term(_, Options)) :- calls_nothing(Options).
sandbox:safe_primitive(system:write_term(_, _, Options)) :- calls_nothing(Options).
sandbox:safe_primitive(writef:writef(_)).
sandbox:safe_primitive(writef:writef(_, _)).
sandbox:safe_primitive(pyswip_bridge_watch:at_place(_)).
sandbox:safe_primitive(pyswip_bridge_watch:raised_at(_, _)).
sandbox:safe_primitive(pyswip_bridge_watch:watched_estimate(_, _)).
sandbox:safe_primitive(pyswip_bridge_watch:watched_estimate(_, _, _)).
sandbox:safe_primitive(pyswip_bridge_watch:watched_goal(_)).
sandbox:safe_primitive(pyswip_bridge_watch:watched_move(_, _, _)).
sandbox:safe_primitive(pyswip_bridge_watch:watched_start(_)).

sandbox:safe_meta(system:format(Format), Calls) :- sandbox:format_calls(Format, [], Calls).
sandbox:safe_meta(system:format(Format, Args), Calls) :- sandbox:format_calls(Format, Args, Calls).
sandbox:safe_meta(system:format(Stream, Format, Args), Calls) :-
    atom(Stream),
    sandbox:format_calls(Format, Args, Calls).

sandbox:safe_global_variable(Name) :- atom(Name), \+ sub_atom(Name, 0, _, _, $).

calls_nothing(Options) :-
    ground(Options),
    \+ ( sub_term(Part, Options), functor(Part, portray_goal, _) ).

%!  given(-Head, -Body) is nondet.
%   A work that calls one of these, and does not define it, gets this clause.
given(принадлежит(X, List), lists:member(X, List)).       % the book uses it undefined
given(ansi_format(_, Format, Arguments), format(Format, Arguments)).
given(print_message(_, _), true).
given(portray_clause(Term), ( writeq(Term), nl )).
given(listing(_), true).
given(time(Goal), Goal).
given(sleep(_), true).
given(flag(Key, Old, New),
      ( ( retract('$flag'(Key, Old)) -> true ; Old = 0 ),
        ( atom(New) -> Value = New ; Value is New ),
        assertz('$flag'(Key, Value)) )).
given(get_flag(Key, Value), ( '$flag'(Key, Kept) -> Value = Kept ; Value = 0 )).
given(set_flag(Key, Value), ( retractall('$flag'(Key, _)), assertz('$flag'(Key, Value)) )).
