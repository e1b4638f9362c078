% What is a process to swipl is an engine to us: it starts, is interrupted and halts.

% Collecting garbage in the calling thread keeps fork and exit safe.
:- set_prolog_gc_thread(false).
:- wrap_predicate(system:halt(Status), bridge, _, throw(error(halt(Status), _))).
:- wrap_predicate(system:thread_exit(Status), bridge, Exit, pyswip_bridge:exit(Status, Exit)).
:- wrap_predicate(system:sleep(Time), bridge, Sleep, pyswip_bridge:nap(Time, Sleep)).

% From 9.1 to 9.3.28 a new engine's limit is 0, and it refuses any integer over 1,000 bytes.
allow_big_integers :-
    (   current_prolog_flag(max_integer_size, 0)
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ).
:- thread_initialization(allow_big_integers).

exit(Status, Exit) :-
    (   nb_current('$bridge_console', _) -> throw(error(halt(Status), _)) ; call(Exit) ).

% An engine notices a signal only between two short sleeps.
nap(Time, Sleep) :-
    (   number(Time), Time > 0.05
    ->  get_time(Now), End is Now + Time,
        repeat, get_time(Later), Left is End - Later,
        ( Left > 0.05 -> sleep(0.05), fail ; !, sleep(Left) )
    ;   call(Sleep)
    ).

prepare(StackLimit) :-
    (   exists_source(library(prolog_stream)) -> true ; throw(bridge(missing(prolog_stream))) ),
    set_prolog_flag(stack_limit, StackLimit),
    set_prolog_flag(argv, []),
    set_prolog_flag(message_context, []),       % or each message would name the engine
    leash(-all),                                % no one can answer the tracer
    open_console.

% An engine's goal may be running an engine in its turn.
nudge(Number) :-
    forall(( Engine = Number
           ; thread_property(Engine, thread(Thread)), thread_property(Thread, id(Number)) ),
           catch(thread_signal(Engine, poll), _, true)).

poll :- ( exchange("poll", _) -> true ; abandon ).

% No catch/3 can hold this exception: it is thrown again when the handler ends.
abandon :- abort_ball(Ball), throw(Ball).

abort_ball(Ball) :-
    current_prolog_flag(version, Version),
    (   Version < 90313 -> Ball = '$aborted' ; Ball = unwind(abort) ).

finish(Module) :-
    (   Module == user
    ->  '$run_at_halt',
        forall(( stream_property(Stream, file_name(_)), stream_property(Stream, output) ),
               catch(flush_output(Stream), _, true))
    ;   true
    ),
    close_console.
