/** <module> An exception as Python gets it: a term that is sure to convert, and a message */
:- module(pyswip_bridge_errors, [describe/3, error_message/2, lines_text/2]).
:- set_module(base(system)).
:- use_module(heartbeat).
:- use_module(python).

%!  describe(+Error, -Term, -Message:string) is det.
%   Term is as much of Error as is sure to convert to Python.
describe(Error, Term, Message) :-
    ( cyclic_term(Error) -> Depth = 4 ; Depth = 1000 ),
    plain(Error, Depth, Term),
    error_message(Error, Message).

%!  error_message(+Error, -Message:string) is det.
%   Message says what went wrong, in the user's language where the sentence is ours.
error_message(Error, Message) :- once(message(Error, Message)).

message(error(Formal, _), Message) :- var(Formal), words(unhandled("error(_,_)"), Message).
message(Ball, "") :- stop_ball(Ball).           % the query is over, and no one reads this
message(bridge(load(Message)), Message).
message(bridge(opaque(T)), Message) :-
    format(string(Text), "~W", [T, [quoted(true), max_depth(5)]]),
    words(opaque(Text), Message).
message(bridge(Fault), Message) :-
    ground(Fault),
    memberchk(Fault, [missing(_), too_deep(_), cyclic, directive, grammar_rule, unused(_)]),
    words(Fault, Message).
message(error(halt(_), _), Message) :- words(halt, Message).
message(error(resource_error(_), Details), Message) :-
    is_dict(Details),
    current_prolog_flag(stack_limit, Bytes),
    Megabytes is Bytes >> 20,
    words(stack(Megabytes), Message).
message(error(python_error(Type, Text), _), Message) :-
    format(string(Message), "~w: ~w", [Type, Text]).
message(error(existence_error(procedure, Name), _), Message) :-
    format(string(Text), "~q", [Name]),
    words(unknown(Text), Message).
message(error(Formal, Context), Message) :-
    ( cyclic_term(Formal) -> Depth = 4 ; Depth = 20 ),
    plain(error(Formal, Context), Depth, Shallow),
    catch(message_to_string(Shallow, Message), _, fail).
message(Ball, Message) :-
    format(string(Text), "~W", [Ball, [quoted(true), max_depth(20)]]),
    words(unhandled(Text), Message).

% Our own sentences are in failures.py, where they can be translated.
words(Fault, Message) :- python([words, Fault], Message).

%!  lines_text(+Lines, -Text:string) is det.
%   Text is what print_message_lines/3 would print.
lines_text(Lines, Text) :-
    with_output_to(string(Raw), print_message_lines(current_output, '', Lines)),
    split_string(Raw, "", "\n", [Text]).

% Cuts a term off at a depth, hides the name of our module, and turns streams and dicts into text.
plain(T, _, Plain) :-
    (   var(T) ; T == [] ; atom(T) ; number(T) ; string(T) ),
    !,
    copy_term_nat(T, Plain).
plain(T, Depth, Plain) :-
    (   atomic(T) ; Depth =< 0 ; compound_name_arity(T, Name, _), \+ atom(Name) ),
    !,
    format(string(Plain), "~W", [T, [quoted(true), max_depth(3)]]).
plain(Module:T, Depth, Plain) :-
    atom(Module),
    sub_atom(Module, 0, _, _, pyswip_bridge),
    !,
    plain(T, Depth, Plain).
plain(T, Depth, Plain) :-
    is_list(T),
    !,
    plain_list(T, Depth, Plain).
plain(T, Depth, Plain) :-
    compound_name_arguments(T, Name, Args),
    plain_list(Args, Depth, PlainArgs),
    compound_name_arguments(Plain, Name, PlainArgs).

plain_list([], _, []).
plain_list([T|Ts], Depth, [Plain|Plains]) :-
    Below is Depth - 1,
    plain(T, Below, Plain),
    plain_list(Ts, Depth, Plains).
