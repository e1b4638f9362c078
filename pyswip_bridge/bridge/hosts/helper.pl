/** <module> A helper's side of its pipes; helper.py is the other

Each message has a kind, a number and a text. A response has the number of what it responds to.

    Python sends    and we send
    request         reply, or refusal if one of Prolog's own threads is calling Python
    stop            heard, and then the reply of the request that was stopped
    folder          nothing, but we change our working directory

We also send `call`, to which Python sends `answer`, and on Windows `busy`, which it ignores.
*/
:- module(pyswip_bridge_host, [serve_parent/0]).
:- set_module(base(system)).
:- set_prolog_flag(generate_debug_info, false).
:- use_module('../prolog/serve', [serve/2]).
:- use_module('../prolog/heartbeat', [make_up_for_missed_beat/0, set_stoppable/1]).

:- dynamic pipes/2.             % Input, Output
:- dynamic stopped/1.           % the number of a request
% The flag bridge_request holds the number of the request that is running, or -1.

%!  serve_parent is det.
%   Runs Python's requests until the pipe closes.
serve_parent :-
    open_pipes,
    message_queue_create(_, [alias(pyswip_bridge_turn)]),
    set_flag(bridge_request, -1),
    await(nothing, _).                  % no answer has that number, so it waits for good

open_pipes :-
    stream_property(Output, alias(user_output)),
    own_input(Input),
    set_stream(Output, buffer(full)),
    forall(( Pipe = Input ; Pipe = Output ),
           ( set_stream(Pipe, encoding(utf8)),
             set_stream(Pipe, newline(posix)),
             set_stream(Pipe, record_position(false)) )),
    assertz(pipes(Input, Output)).

:- if(current_prolog_flag(unix, true)).
:- use_module(library(unix), [dup/2]).

% A command that shell/1 runs must find its input empty, and not read Python's messages.
own_input(Input) :-
    open('/dev/null', read, Input, [bom(false)]),
    dup(0, Input),
    setup_call_cleanup(open('/dev/null', read, Empty), dup(Empty, 0), close(Empty)).
:- else.
% Windows has no dup/2, but there shell/1 gives a command a console of its own.
own_input(Input) :-
    prompt(_, ''),
    stream_property(Input, alias(user_input)),
    thread_create(keep_parent_awake, _, [detached(true)]).

% On Windows, Ctrl-C does not cut a read short, so Python must have lines to read.
keep_parent_awake :- repeat, sleep(0.1), send(busy, -1, ""), fail.
:- endif.

%!  exchange(+Call:string, -Answer:string) is semidet.
%   Prolog's own threads may call Python too, so whoever uses the pipes must have the turn.
exchange(Call, Answer) :-
    \+ ( Call == "poll", get_flag(bridge_request, Request), stopped(Request) ),
    (   tracing -> notrace(ask_in_turn(Call, Answer)) ; ask_in_turn(Call, Answer) ).

% A beat must not break into an exchange, so it comes afterwards: a query that is nearly always
% in Python would otherwise never hear one. findall/3 undoes set_stoppable/1.
ask_in_turn(Call, Answer) :-
    Asking = ( set_stoppable(false), setup_call_cleanup(take_turn, ask(Call, Text), give_turn) ),
    without_inference_limit(findall(Text, Asking, [Answer])),
    (   Call == "poll" -> true ; make_up_for_missed_beat ).

% A query's call_with_inference_limit/3 must not strike when a message is half read, or findall/3
% half begun. Nothing public lifts that limit, so these are the two predicates that it is made of.
without_inference_limit(Goal) :-
    OutOfReach is 1 << 62,
    '$inference_limit'(OutOfReach, Limit),
    set_inference_limit(OutOfReach),
    (   call(Goal) -> set_inference_limit(Limit) ; set_inference_limit(Limit), fail ).

set_inference_limit(Limit) :- ( '$inference_limit_false'(Limit) -> true ; true ).

take_turn :- thread_get_message(pyswip_bridge_turn, turn).
give_turn :- thread_send_message(pyswip_bridge_turn, turn).

ask(Call, Answer) :-
    flag(bridge_call, Number, Number + 1),
    send(call, Number, Call),
    await(Number, Answer).

% Runs requests until Python answers the call. Fails if Python stops the request that made it.
await(Call, Answer) :-
    repeat,
    receive(Kind, Number, Text),
    (   Kind == answer
    ->  Number == Call, !, Answer = Text
    ;   Kind == stop, get_flag(bridge_request, Number)
    ->  assertz(stopped(Number)), send(heard, Number, ""), !, fail
    ;   obey(Kind, Number, Text), fail
    ).

obey(stop, Number, _) :-                % it has ended already, or it never arrived
    send(heard, Number, ""),
    send(reply, Number, "").
obey(folder, _, Text) :-
    catch(( term_string(Folder, Text), working_directory(_, Folder) ), error(_, _), true).
obey(request, Number, Step) :-
    (   is_on_main_thread
    ->  run_request(Number, Step, Reply),
        send(reply, Number, Reply)
    ;   send(refusal, Number, "")
    ).

is_on_main_thread :-
    thread_self(Self),
    (   Self == main -> true ; thread_property(Self, thread(main)) ).

run_request(Number, Step, Reply) :-
    get_flag(bridge_request, Outer),
    set_flag(bridge_request, Number),
    give_turn,
    (   catch(serve(Step, Reply), _, fail) -> true ; Reply = "" ),
    take_turn,
    set_flag(bridge_request, Outer),
    retractall(stopped(Number)).

% No text of wire.pl's has three of its quote marks in a row, so they can enclose a message.
send(Kind, Number, Text) :-
    pipes(_, Output),
    format(Output, '\x1\\x1\\x1\~a ~d ~w\x1\\x1\\x1\~n', [Kind, Number, Text]),
    flush_output(Output).

% Python ends a line with the character CANCEL if Ctrl-C may have cut it short.
receive(Kind, Number, Text) :-
    pipes(Input, _),
    read_string(Input, " \n", "", End, Word),
    (   End == -1 -> halt_now ; End == 0'\s ),
    read_string(Input, " ", "", _, Digits),
    read_string(Input, "\n", "", _, Text),
    \+ sub_string(Text, _, 1, 0, "\x18\"),
    atom_string(Kind, Word),
    number_string(Number, Digits).

% process.pl has made halt/1 an error, and Python has gone, so nobody is left to hear of it.
halt_now :-
    unwrap_predicate(system:halt/1, bridge),
    halt(1).
