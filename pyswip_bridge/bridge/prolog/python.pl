/** <module> Prolog's calls back to Python */
:- module(pyswip_bridge_python, [python/2]).
:- set_module(base(system)).
:- use_module(heartbeat).
:- use_module(wire).

%!  python(+Request:list, ?Result) is semidet.
%   Request is the name of a service in callbacks.py, then its arguments.
python(Request, Result) :-
    term_variables(Request, Vars),
    numbered(Vars, Named),
    exportable(Request, Named, Export),
    encode([Export], Text),
    (   pyswip_bridge_host:exchange(Text, ReplyText) -> true ; stop_query ),
    read_term_from_atom(ReplyText, Reply, [module(pyswip_bridge_python)]),
    arg(1, Reply, Sent),
    received(Sent, Value, Returned),
    rejoin(Returned, Named),
    (   Reply = raised(_) -> throw(Value) ; Result = Value ).

numbered([], []).
numbered([Var|Vars], [Name=Var|Named]) :- fresh_name(Name), numbered(Vars, Named).

% A variable that went to Python and came back is the same variable again.
rejoin([], _).
rejoin([Pair|Pairs], Named) :- ignore(memberchk(Pair, Named)), rejoin(Pairs, Named).
