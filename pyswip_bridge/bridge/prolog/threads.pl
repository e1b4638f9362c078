/** <module> To a program's own threads, its queries run in the thread `main`

serve.pl loads this file only where there are threads.
*/
:- module(pyswip_bridge_threads, []).
:- set_module(base(system)).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(engines).

% The main thread cannot exit.
:- wrap_predicate(system:thread_exit(Status), bridge, Exit,
                  (   nb_current('$bridge_console', _) -> throw(error(halt(Status), _)) ; Exit )).

takes_a_queue(thread_send_message(_, _)).
takes_a_queue(thread_send_message(_, _, _)).
takes_a_queue(thread_get_message(_, _)).
takes_a_queue(thread_get_message(_, _, _)).
takes_a_queue(thread_peek_message(_, _)).

% Calls the goal, but with the program's engine in the place of the queue `main`.
with_main_queue(Goal, Unchanged) :-
    (   arg(1, Goal, Queue), Queue == main, main_engine(Engine)
    ->  Goal =.. [Name, main|Arguments],
        Changed =.. [Name, Engine|Arguments],
        call(Changed)
    ;   call(Unchanged)
    ).

:- forall(takes_a_queue(Goal),
          wrap_predicate(system:Goal, bridge, Unchanged,
                         pyswip_bridge_threads:with_main_queue(Goal, Unchanged))).
