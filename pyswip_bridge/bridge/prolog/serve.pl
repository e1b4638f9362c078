/** <module> The bridge's Prolog half

A host loads this file, calls serve/2 with the text of each step, and defines
pyswip_bridge_host:exchange(+Call, -Answer), which carries a call's text to Python and fails if
the query must stop. Nothing here needs a thread, a signal or a process.

The other exports are all that the package's other Prolog files may use. They name the module,
as in pyswip_bridge:error_message(Error, Message).
*/
:- module(pyswip_bridge,
          [ serve/2,                    % +Step, -Reply
            error_message/2,            % +Error, -Message
            defined_predicates/2        % +Module, -Predicates
          ]).
:- set_module(base(system)).
% These two hold for the files below as well.
:- set_prolog_flag(generate_debug_info, false).     % the tracer shows nothing of ours
:- set_prolog_flag(optimise, true).

:- use_module(engines).
:- use_module(errors).
:- use_module(functions).
:- use_module(heartbeat).
:- use_module(clauses).
:- current_prolog_flag(threads, true) -> use_module(threads) ; true.
:- use_module(loader).                              % last, since its hooks act on later loads

%!  serve(+Step:string, -Reply:string) is det.
%   Step is the text of a term for step/2 in engines.pl. Reply is as in requests.pl.
serve(Text, Reply) :-
    set_stoppable(false),
    read_term_from_atom(Text, Step, [module(pyswip_bridge)]),
    step(Step, Reply).
