% An exception as Python gets it: a term that is sure to convert, and Prolog's own message.

%!  describe(+Error, -Term, -Message:string) is det.
describe(Error, Term, Message) :-
    ( cyclic_term(Error) -> Depth = 4 ; Depth = 1000 ),
    plain(Error, Depth, Term),
    once(message(Error, Message)).

message(error(Formal, _), "Unhandled exception: error(_,_)") :- var(Formal).
message(bridge(load(Message)), Message).
message(bridge(missing(Library)), Message) :-
    format(string(Message), "This SWI-Prolog lacks library(~w), which is in its package clib \c
           (on Debian, swi-prolog-core-packages).", [Library]).
message(bridge(too_deep(Limit)), Message) :-
    format(string(Message), "the clause is nested past the limit of ~D levels", [Limit]).
message(bridge(cyclic), "the answer is a cyclic term, which has no Python form").
message(bridge(opaque(T)), Message) :-
    format(string(Message), "~W has no Python form; start its variable's name with _ to hide it",
           [T, [quoted(true), max_depth(5)]]).
message(bridge(unused(Name)), Message) :-
    format(string(Message), "a value is given for ~w, but the goal has no such variable", [Name]).
message(error(halt(_), _), "halt was called; it ends the query, not Python").
message(error(resource_error(_), Details), Message) :-
    is_dict(Details),
    current_prolog_flag(stack_limit, Bytes),
    format(string(Message), "Stack limit of ~D MB exceeded, perhaps by endless recursion",
           [Bytes >> 20]).
message(error(python_error(Type, Text), _), Message) :-
    format(string(Message), "~w: ~w", [Type, Text]).
message(error(existence_error(procedure, Name), _), Message) :-
    format(string(Message), "Unknown procedure: ~q", [Name]).
message(error(Formal, Context), Message) :-
    ( cyclic_term(Formal) -> Depth = 4 ; Depth = 20 ),
    plain(error(Formal, Context), Depth, Shallow),
    catch(message_to_string(Shallow, Message), _, fail).
message(Ball, Message) :-
    format(string(Message), "Unhandled exception: ~W", [Ball, [quoted(true), max_depth(20)]]).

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
    Module == pyswip_bridge,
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
