/** <module> What embedded.py needs in Prolog. It defines exchange/2 itself. */
:- module(pyswip_bridge_host, []).
:- set_module(base(system)).
:- use_module('../prolog/serve', [serve/2]).
:- use_module('../prolog/engines', [make_engine/1]).
:- use_module('../prolog/heartbeat', [start_heartbeat/0, stop_heartbeat/0]).

:- dynamic made/1.              % Engine

% Python answers by calling make_spare_engine/0 on a thread of its choice.
pyswip_bridge_engines:make_engine_hook(Engine) :-
    (   exchange("engine", _), retract(made(Engine))
    ->  true
    ;   throw(error(resource_error(engines), _))
    ).

make_spare_engine :-
    make_engine(Engine),
    assertz(made(Engine)).
