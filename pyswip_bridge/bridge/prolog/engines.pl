/** <module> Runs each program's requests on Prolog's own engines

An engine can be resumed on any thread, and it holds at most one open query. Most programs need
only one. When a second is needed, handover.pl carries the program's state between the two.
*/
:- module(pyswip_bridge_engines, [step/2, make_engine/1, main_engine/1]).
:- set_module(base(system)).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(handover).
:- use_module(heartbeat).
:- use_module(requests).

:- dynamic engine/2.            % Program, Engine
:- dynamic latest/2.            % Program, the Engine that has its state
:- dynamic holds/3.             % Engine, Program, Query
:- multifile make_engine_hook/1.

%!  step(+Step, -Reply:string) is det.
%   A Program is `user` or the number of a guest, and a Query is a number. The steps are
%   start(Program), call(Program, Request), open(Program, Query, Request), next(Program, Query),
%   close(Program, Query) and end(Program).
step(Step, Reply) :-
    (   is_guest_called_from_user(Step)
    ->  hand_over(user),                % the guest may query it in turn, on another engine
        take_step(Step, Reply),
        take_over(user)
    ;   take_step(Step, Reply)
    ).

is_guest_called_from_user(Step) :-
    \+ arg(1, Step, user),
    thread_self(Engine),
    latest(user, Engine).

take_step(start(Program), "") :-
    start_heartbeat,
    new_engine(Program, Engine),
    assertz(latest(Program, Engine)).
take_step(call(Program, Request), Reply) :-
    latest(Program, Latest),
    (   takes_a_call(Latest) -> Engine = Latest ; idle_engine(Program, Engine) ),
    run_with_state(Program, Engine, call(Request), Reply).
take_step(open(Program, Query, Request), Reply) :-
    idle_engine(Program, Engine),
    assertz(holds(Engine, Program, Query)),
    run_with_state(Program, Engine, open(Request), Reply).
take_step(next(Program, Query), Reply) :-
    once(holds(Engine, Program, Query)),
    run_with_state(Program, Engine, next, Reply).
take_step(close(Program, Query), "") :-
    forall(( holds(Engine, Program, Query), \+ is_running(Engine) ),
           ( run_with_state(Program, Engine, close, _),
             retractall(holds(Engine, _, _)) )).
take_step(end(Program), "") :-
    take_step(close(Program, _), _),
    retractall(latest(Program, _)),
    forget_state(Program),
    forall(retract(engine(Program, Engine)), between_beats(engine_destroy(Engine))).

% A call can go on top of the goal that called Python, or on top of a query that is open.
takes_a_call(Engine) :- thread_self(Engine), !.
takes_a_call(Engine) :-
    \+ is_running(Engine),
    (   holds(Engine, _, _) -> run(Engine, test(may_stack), true) ; true ).

idle_engine(Program, Engine) :-
    ( latest(Program, Engine) ; engine(Program, Engine) ),
    \+ holds(Engine, _, _),
    \+ is_running(Engine),
    !.
idle_engine(Program, Engine) :-
    new_engine(Program, Engine).

%!  main_engine(-Engine) is semidet.
%   Engine stands for the thread `main` of the program that has the module `user`.
main_engine(Engine) :- latest(user, Engine).

% If the engine that has the state is running, it has called Python, and needs the state back.
run_with_state(Program, Engine, Job, Reply) :-
    latest(Program, Latest),
    (   Latest == Engine
    ->  run(Engine, Job, Reply)
    ;   turn_to(Program, Engine),
        run(Engine, Job, Reply),
        (   is_running(Latest) -> turn_to(Program, Latest) ; true )
    ).

turn_to(Program, Engine) :-
    once(retract(latest(Program, Latest))),
    assertz(latest(Program, Engine)),
    run_if_in_reach(Latest, hand_over(Program)),
    run_if_in_reach(Engine, take_over(Program)).

% An engine that waits further down the stack of calls is out of reach; see step/2.
run_if_in_reach(Engine, Goal) :-
    (   is_running(Engine), \+ thread_self(Engine) -> true ; run(Engine, test(Goal), _) ).

run(Engine, Job, Reply) :-
    (   thread_self(Engine) -> job(Job, Reply) ; engine_post(Engine, Job, Reply) ).

new_engine(Program, Engine) :-
    (   make_engine_hook(Engine) -> true ; make_engine(Engine) ),
    assertz(engine(Program, Engine)).

%!  make_engine(-Engine) is det.
%   A host that must have this called on a thread of its choice defines make_engine_hook/1.
make_engine(Engine) :-
    between_beats(engine_create(_, do_jobs, Engine)),
    engine_post(Engine, test(sig_atomic(true)), _).  % notes the C stack; see engine_thread.py

% The rest of this file runs inside an engine.
do_jobs :-
    listen_to_heartbeat,
    repeat,
    engine_fetch(Job),
    job(Job, Reply),
    give_back(Reply),
    fail.

% An engine is resumed in its caller's debug mode, but the program must keep its own.
give_back(Reply) :-
    current_prolog_flag(debug, Debug),
    engine_yield(Reply),
    (   Debug == true -> debug ; true ).

% To a query, this is no engine. What it yielded would be taken for its reply.
:- wrap_predicate('$engines':engine_yield(_), bridge, Yield,
                  (   nb_current('$bridge_stoppable', true)
                  ->  throw(error(permission_error(yield, thread, main), _))
                  ;   Yield
                  )).

job(call(Request), Reply) :-
    reply_of(first_reply(Request), Reply).
job(open(Request), Reply) :-
    reply_of(replies_on_demand(Request), Reply).
job(test(Goal), Outcome) :-
    (   until_stopped(Goal) -> Outcome = true ; Outcome = false ).
job(next, "").                          % these two come here only after their query has ended
job(close, "").

first_reply(Request, Reply) :-
    stoppable(reply(Request, Reply)),
    !.

replies_on_demand(Request, "") :-
    stoppable(reply(Request, Reply)),
    give_back(Reply),
    next_order(Order),
    Order == close,                     % or else it is `next`, and we backtrack for another reply
    !.

% Does the jobs that come while a query is open, until the query is told to go on or to close.
next_order(Order) :-
    repeat,
    engine_fetch(Job),
    (   ( Job == next ; Job == close )
    ->  !,
        Order = Job
    ;   job(Job, Reply),
        give_back(Reply),
        fail
    ).

% Reply is the goal's first, or tells of its error, or is empty if the goal was stopped.
reply_of(Goal, Reply) :-
    (   until_stopped(catch(call(Goal, Found), Error, error_reply(Error, Found)))
    ->  Reply = Found
    ;   stop_tracing,
        Reply = ""
    ).
