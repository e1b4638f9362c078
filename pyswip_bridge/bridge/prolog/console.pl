/** <module> A program's standard streams

Output goes to sys.stdout and sys.stderr a line at a time. Input is always at its end.
*/
:- module(pyswip_bridge_console, [open_console/0, close_console/0, flush_console/0]).
:- set_module(base(system)).
:- autoload(library(lists), [member/2]).
:- autoload(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(python).

%!  open_console is det.
open_console :- forall(standard(Alias, _, _), open_standard(Alias)).

standard(user_input, read, eof_action(eof_code)).
standard(user_output, write, buffer(line)).
standard(user_error, write, buffer(false)).

open_standard(Alias) :-
    standard(Alias, Mode, Property),
    open_prolog_stream(pyswip_bridge_console, Mode, Stream, []),
    set_stream(Stream, Property),
    set_stream(Stream, representation_errors(prolog)),  % on Windows, format/2 halves an emoji
    set_stream(Stream, alias(Alias)),
    (   Alias == user_input -> set_input(Stream)
    ;   Alias == user_output -> set_output(Stream)
    ;   true
    ),
    (   nb_current('$bridge_console', Console) -> true ; Console = [] ),
    nb_setval('$bridge_console', [Alias-Stream|Console]).

%!  close_console is det.
close_console :-
    nb_getval('$bridge_console', Console),
    nb_setval('$bridge_console', []),
    forall(( member(_-Stream, Console), is_stream(Stream) ), close(Stream, [force(true)])).

%!  flush_console is det.
flush_console :- flush_output(user_output).

stream_write(Stream, Text) :-
    (   stream_property(Stream, alias(user_error))
    ->  flush_console, python([write, stderr, Text], _)
    ;   python([write, stdout, Text], _)
    ).
stream_read(_, "").
% told/0 and seen/0 leave swipl's own streams open, but would close ours.
stream_close(Stream) :-
    (   nb_current('$bridge_console', Console), memberchk(Alias-Stream, Console)
    ->  open_standard(Alias)
    ;   true
    ).

% Or the tracer would trace its own printing, without end.
:- '$hide'(stream_write/2), '$hide'(stream_read/2), '$hide'(stream_close/1).
