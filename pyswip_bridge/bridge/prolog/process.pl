/** <module> How a program starts, sleeps and halts, given that it is an engine and no process */
:- module(pyswip_bridge_process, [prepare/1, finish/1]).
:- set_module(base(system)).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(console).
:- use_module(heartbeat).

% Collecting garbage in the calling thread keeps fork and exit safe.
:- current_prolog_flag(threads, true) -> set_prolog_gc_thread(false) ; true.
:- wrap_predicate(system:halt(Status), bridge, _, throw(error(halt(Status), _))).
:- wrap_predicate(system:sleep(Time), bridge, Sleep, pyswip_bridge_process:nap(Time, Sleep)).

% From 9.1 to 9.3.28 a new engine's limit is 0, and it refuses any integer over 1,000 bytes.
allow_big_integers :-
    (   current_prolog_flag(max_integer_size, 0)
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ).
:- current_prolog_flag(threads, true) -> thread_initialization(allow_big_integers) ; true.

% A sleep is cut into short ones, so that the query can be stopped between two of them.
nap(Time, Sleep) :-
    (   number(Time), Time > 0.05
    ->  get_time(Now),
        End is Now + Time,
        nap_until(End)
    ;   call(Sleep)
    ).

nap_until(End) :-
    get_time(Now),
    Left is End - Now,
    (   Left > 0.05
    ->  sleep(0.05),
        (   current_prolog_flag(threads, true) -> true ; beat ),    % or a thread gives the beat
        nap_until(End)
    ;   sleep(Left)
    ).

%!  prepare(+StackLimit) is det.
%   Sets a new program's flags and streams.
prepare(StackLimit) :-
    (   exists_source(library(prolog_stream)) -> true ; throw(bridge(missing(prolog_stream))) ),
    set_prolog_flag(stack_limit, StackLimit),
    set_prolog_flag(argv, []),
    set_prolog_flag(message_context, []),       % or each message would name the engine
    leash(-all),                                % no one can answer the tracer
    open_console.

%!  finish(+Module) is det.
%   Does what halt/0 would do for the program that has this module.
finish(Module) :-
    (   Module == user
    ->  '$run_at_halt',
        forall(( stream_property(Stream, file_name(_)), stream_property(Stream, output) ),
               catch(flush_output(Stream), _, true))
    ;   true
    ),
    close_console.
