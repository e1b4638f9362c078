/** <module> What wasm.py needs in Prolog. lab/worker/prolog.js carries the texts. */
:- module(pyswip_bridge_host, []).
:- set_module(base(system)).
:- use_module('../prolog/serve', [serve/2]).

%!  exchange(+Call:string, -Answer:string) is semidet.
%   Calls JavaScript's prolog.exchange(Call), which gives false if the query must stop.
exchange(Call, Answer) :-
    '$js_call'([prolog, js{f:exchange, args:[[js{v:Call}]]}], Answer),
    string(Answer).
