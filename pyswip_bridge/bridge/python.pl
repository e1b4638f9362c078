% Prolog's calls back to Python: services, output, and registered functions.
:- use_module(library(prolog_stream), [open_prolog_stream/4]).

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

poll :- python([poll], _).

% No catch/3 can hold this exception: it is thrown again when the handler ends.
abandon :-
    current_prolog_flag(version, Version),
    (   Version < 90308 -> throw('$aborted') ; throw(unwind(abort)) ).

%!  define(+Module, +Name, +Forms) is det.
%   Makes the predicates of Program.register. They may replace only others made the same way.
define(Module, Name, Forms) :-
    forget_autoloaded(Module),
    forall('$member'([Arity|_], Forms), must_be_free(Module, Name, Arity)),
    forall('$member'([Arity, Inputs, Key], Forms),
           ( length(Arguments, Inputs),
             ( Inputs == Arity -> All = Arguments ; '$append'(Arguments, [Result], All) ),
             Head =.. [Name|All],
             dynamic(Module:Name/Arity),
             retractall(Module:Head),
             assertz((Module:Head :- pyswip_bridge:call_function(Key, Arguments, Result))) )).

must_be_free(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   (   '$get_predicate_attribute'(system:Head, iso, 1)
        ;   current_predicate(_, Module:Head),
            \+ '$get_predicate_attribute'(Module:Head, system, 1),
            clause(Module:Head, Body),
            Body \= pyswip_bridge:call_function(_, _, _)
        )
    ->  throw(error(permission_error(redefine, procedure, Name/Arity), _))
    ;   true
    ).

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
open_console :-
    open_prolog_stream(pyswip_bridge, write, Out, []),
    open_prolog_stream(pyswip_bridge, write, Err, []),
    open_prolog_stream(pyswip_bridge, read, In, []),
    set_stream(Out, buffer(line)),
    set_stream(Err, buffer(false)),
    set_stream(In, eof_action(eof_code)),
    set_stream(Out, alias(user_output)),
    set_stream(Err, alias(user_error)),
    set_stream(In, alias(user_input)),
    set_output(Out),
    set_input(In),
    nb_setval(bridge_console, [Out, Err, In]).

close_console :-
    nb_getval(bridge_console, Streams),
    forall('$member'(Stream, Streams), close(Stream, [force(true)])).

flush_console :- flush_output(user_output).

stream_write(Stream, Text) :-
    (   stream_property(Stream, alias(user_error))
    ->  flush_console, python([write, stderr, Text], _)
    ;   python([write, stdout, Text], _)
    ).
stream_read(_, "").
stream_close(_).
