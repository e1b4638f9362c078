% Runs one goal of a work: for a limited number of inferences, and with its assertions undone.

%!  run(:Goal, +Patience, ?Found, -Ending, -Printed) is det.
%   The Ending is done(Found), error(Message), undefined(Message) or a limit.
%   A Patience of 0 is no limit, and then what it prints goes to the console.
run(Goal, 0, Found, Ending, "") :-
    !,
    catch(( snapshot(Goal), How = true ), Error, How = raised(Error)),
    ending(How, Found, Ending).
run(Goal, Patience, Found, Ending, Printed) :-
    Limited = snapshot(call_with_inference_limit(Goal, Patience, How)),
    printed_by(catch(Limited, Error, How = raised(Error)), Text),
    ending(How, Found, Ending),
    (   Ending == endless
    ->  Printed = ""
    ;   string_length(Text, Size), Size > 1 << 20
    ->  throw(flooded)
    ;   Printed = Text
    ).

% The limit must not strike in the midst of a call to Python, which is how text leaves.
printed_by(Goal, Text) :-
    findall(Stream-Alias,
            ( member(Alias, [user_output, user_error]), stream_property(Stream, alias(Alias)) ),
            Usual),
    with_output_to(string(Text),
                   setup_call_cleanup(
                       ( current_output(Out),
                         set_stream(Out, representation_errors(prolog)),    % as on the console
                         forall(member(_-Alias, Usual), set_stream(Out, alias(Alias))) ),
                       once(Goal),
                       forall(member(Stream-Alias, Usual), set_stream(Stream, alias(Alias))))).

ending(inference_limit_exceeded, _, endless) :- !.
ending(raised(watched(Limit)), _, Limit) :- !.
ending(raised(error(resource_error(_), _)), _, endless) :- !.
ending(raised(error(python_error(Kind, Message), Key)), _, _) :-    % the problem's, not the work's
    !,
    throw(error(python_error(Kind, Message), Key)).
ending(raised(Error), _, undefined(Message)) :-
    pyswip_bridge:is_unknown_procedure(Error),
    !,
    pyswip_bridge:describe(Error, _, Message).
ending(raised(Error), _, error(Message)) :- !, pyswip_bridge:describe(Error, _, Message).
ending(_, Found, done(Found)).
