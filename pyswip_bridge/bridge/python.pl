% Prolog's calls back to Python: services, output, and registered functions.

%!  python(+Request:list, ?Result) is semidet.
%   Request is the name of a service in callbacks.py, then its arguments.
python(Request, Result) :-
    term_variables(Request, Vars),
    numbered(Vars, Named),
    exportable(Request, Named, Export),
    encode([Export], Text),
    (   exchange(Text, ReplyText) -> true ; abandon ),
    decode(ReplyText, Reply, Returned),
    rejoin(Returned, Named),
    (   Reply = raised-Error -> throw(Error) ; Reply = returned-Result ).

numbered([], []).
numbered([Var|Vars], [Name=Var|Named]) :- fresh_name(Name), numbered(Vars, Named).

rejoin([], _).
rejoin([Pair|Pairs], Named) :- ignore(memberchk(Pair, Named)), rejoin(Pairs, Named).

%!  define(+Name, +Forms) is det.
%   Makes the predicates of Program.register. They may replace only others made the same way.
define(Name, Forms) :-
    forget_autoloaded,
    forall(member([Arity|_], Forms), must_be_free(Name, Arity)),
    create_prolog_flag(bridge_has_functions, true, []),
    forall(member([Arity, IsTest, Key], Forms),
           ( length(All, Arity),
             ( IsTest == true -> Arguments = All ; once(append(Arguments, [Result], All)) ),
             Head =.. [Name|All],
             dynamic(user:Name/Arity),
             retractall(user:Head),
             assertz((user:Head :- pyswip_bridge:call_function(Key, Arguments, Result))) )).

must_be_free(Name, Arity) :-
    functor(Head, Name, Arity),
    (   is_taken(Head)
    ->  throw(error(permission_error(redefine, procedure, Name/Arity), _))
    ;   true
    ).

is_taken(Head) :-
    current_predicate(_, system:Head),
    predicate_property(system:Head, iso).
is_taken(Head) :-
    current_predicate(_, user:Head),
    \+ predicate_property(user:Head, system),
    clause(user:Head, Body),
    Body \= pyswip_bridge:call_function(_, _, _).

call_function(Key, Arguments, Result) :-
    flush_console,
    python([call, Key, Arguments], Reply),
    (   Reply = iterator(Iterator)
    ->  call_cleanup(iterate(Iterator, Result), python([close, Iterator], _))
    ;   Reply = [Result]
    ).

iterate(Iterator, Result) :-
    repeat,
    flush_console,
    python([next, Iterator], Items),
    (   Items == [] -> !, fail ; Items = [Result] ).

% Output goes to sys.stdout and sys.stderr a line at a time. Input is always at its end.
open_console :- forall(standard(Alias, _, _), open_standard(Alias)).

standard(user_input, read, eof_action(eof_code)).
standard(user_output, write, buffer(line)).
standard(user_error, write, buffer(false)).

open_standard(Alias) :-
    standard(Alias, Mode, Property),
    open_prolog_stream(pyswip_bridge, Mode, Stream, []),
    set_stream(Stream, Property),
    set_stream(Stream, representation_errors(prolog)),  % on Windows, format/2 halves an emoji
    set_stream(Stream, alias(Alias)),
    (   Alias == user_input -> set_input(Stream)
    ;   Alias == user_output -> set_output(Stream)
    ;   true
    ),
    (   nb_current('$bridge_console', Console) -> true ; Console = [] ),
    nb_setval('$bridge_console', [Alias-Stream|Console]).

close_console :-
    nb_getval('$bridge_console', Console),
    nb_setval('$bridge_console', []),
    forall(( member(_-Stream, Console), is_stream(Stream) ), close(Stream, [force(true)])).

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
:- '$hide'(stream_write/2), '$hide'(stream_read/2), '$hide'(stream_close/1), '$hide'(poll/0).
