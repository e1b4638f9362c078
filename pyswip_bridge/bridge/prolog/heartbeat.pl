/** <module> Lets Python stop a running query, for a time limit or for Ctrl-C

At each beat the query asks Python whether to go on. Prolog's own heartbeat comes only when a fact
or a predicate in C exits, so it misses `loop :- loop.` and a wait for a message. Where there are
threads, one of them therefore gives the beat by signalling the engines that are running.
*/
:- module(pyswip_bridge_heartbeat,
          [ start_heartbeat/0, stop_heartbeat/0, listen_to_heartbeat/0,
            beat/0, make_up_for_missed_beat/0, between_beats/1, is_running/1,
            stoppable/1, set_stoppable/1, until_stopped/1, stop_query/0, stop_ball/1
          ]).
:- set_module(base(system)).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- meta_predicate between_beats(0), stoppable(0), until_stopped(0).

:- dynamic beat_thread/1.       % Thread

seconds_between_beats(0.02).
inferences_between_beats(100_000).      % about as long

%!  start_heartbeat is det.
%!  stop_heartbeat is det.
%   Start the thread that gives the beat, unless it runs or cannot; and end it, as before a fork.
start_heartbeat :-
    between_beats((   has_threads, \+ beat_thread(_)
                  ->  thread_create(give_beats, Thread, []),
                      assertz(beat_thread(Thread))
                  ;   true
                  )).

stop_heartbeat :-
    forall(retract(beat_thread(Thread)),
           ( thread_send_message(Thread, stop), thread_join(Thread, _) )).

has_threads :- current_prolog_flag(threads, true).

give_beats :-
    thread_self(Self),
    seconds_between_beats(Seconds),
    repeat,
    between_beats(forall(running_engine(Engine), catch(thread_signal(Engine, beat), _, true))),
    thread_get_message(Self, stop, [timeout(Seconds)]),
    !.

running_engine(Engine) :-
    thread_property(Engine, engine(true)),
    catch(is_running(Engine), _, fail).         % it may have just ended

%!  is_running(+Engine) is semidet.
%   Asked for status(running) outright, thread_property/2 says yes of any engine.
is_running(Engine) :-
    thread_property(Engine, status(Status)),
    Status == running.

%!  between_beats(:Goal) is semidet.
%   Engines are made and destroyed so, since listing a half-made one corrupts it.
between_beats(Goal) :- with_mutex(pyswip_bridge_heartbeat, Goal).

%!  listen_to_heartbeat is det.
%   Each of the bridge's engines calls this once, before its first job.
listen_to_heartbeat :-
    nb_setval('$bridge_stoppable', false),
    (   has_threads
    ->  true
    ;   inferences_between_beats(Inferences),
        set_prolog_flag(heartbeat, Inferences)
    ).

% The cut keeps library(wasm)'s own clause from running too, so ours must come before it.
:- dynamic prolog:heartbeat/0.
:- multifile prolog:heartbeat/0.
:- initialization(asserta((prolog:heartbeat :- \+ has_threads, !, beat))).

%!  beat is det.
%   Asks Python whether the query may go on, and stops it if not.
beat :-
    (   nb_current('$bridge_stoppable', false) -> nb_setval('$bridge_missed_beat', true)
    ;   pyswip_bridge_host:exchange("poll", _) -> true
    ;   stop_query
    ).

% The tracer must show neither a beat, nor the check that Prolog makes before each signal.
:- '$hide'(beat/0), '$hide'('$syspreds':signal_is_blocked/1).

%!  make_up_for_missed_beat is det.
%   Beats now, if a beat came while the query could not be stopped.
make_up_for_missed_beat :-
    (   nb_current('$bridge_missed_beat', true)
    ->  nb_setval('$bridge_missed_beat', false),
        beat
    ;   true
    ).

%!  stoppable(:Goal) is nondet.
%   Calls Goal so that a beat may stop it. The bridge's own bookkeeping is never stopped.
stoppable(Goal) :-
    set_stoppable(true),
    call(Goal),
    set_stoppable(false).

%!  set_stoppable(+Boolean) is det.
%   Backtracking and exceptions undo this.
set_stoppable(Boolean) :- b_setval('$bridge_stoppable', Boolean).

%!  stop_query is det.
%   Throws the ball of abort/0, which Prolog throws again after any catch/3 has handled it.
stop_query :- stop_ball(Ball), throw(Ball).

%!  stop_ball(?Ball) is semidet.
stop_ball(Ball) :-
    current_prolog_flag(version, Version),
    (   Version < 90313 -> Ball = '$aborted' ; Ball = unwind(abort) ).

%!  until_stopped(:Goal) is semidet.
%   Calls Goal once, and fails if it is stopped or throws.
%   The engine, and any query beneath, live on.
until_stopped(Goal) :- catch(Goal, _, was_stopped), !.

was_stopped :- fail.

% This is what throws the ball again. It must not do so after the one handler above.
:- wrap_predicate(system:'$recover_and_rethrow'(Handler, _), bridge, Rethrow,
                  ( \+ strip_module(Handler, pyswip_bridge_heartbeat, was_stopped), Rethrow )).
