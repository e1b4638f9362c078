% Runs one goal of a submission: for a limited number of inferences, and with its assertions undone.
:- module(pyswip_student_limits, [run_limited/5]).
:- use_module(library(lists), [member/2]).
:- use_module(reading, [once_within/3]).

:- meta_predicate run_limited(0, +, ?, -, -).

%!  run_limited(:Goal, +InferenceLimit, ?Answers, -Ending, -Printed) is det.
%   Goal must succeed, and bind Answers. Ending is done(Answers), error(Message),
%   undefined(Name/Arity), refused(Message) or the name of a limit.
%   With an InferenceLimit of 0 there is none, and what Goal prints goes to the console.
run_limited(Goal, 0, Answers, Ending, "") :-
    !,
    catch(( snapshot(Goal), How = true ), Error, How = raised(Error)),
    ending(How, Answers, Ending).
run_limited(Goal, InferenceLimit, Answers, Ending, Printed) :-
    Limited = snapshot(once_within(Goal, InferenceLimit, How)),
    printed_by(catch(Limited, Error, How = raised(Error)), Text),
    ending(How, Answers, Ending),
    ( Ending == endless -> Printed = "" ; Printed = Text ).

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

ending(inference_limit_exceeded, _, Ending) => Ending = endless.
ending(raised(inference_limit_exceeded), _, Ending) => Ending = endless.
ending(raised(watched(Limit)), _, Ending) => Ending = Limit.
ending(raised(error(resource_error(_), _)), _, Ending) => Ending = endless.
ending(raised(error(python_error(Kind, Message), Key)), _, _) =>
    throw(error(python_error(Kind, Message), Key)).     % it is the problem's, not the submission's
ending(raised(error(existence_error(procedure, Predicate), _)), _, Ending),
        strip_module(Predicate, _, Name/Arity), atom(Name), integer(Arity) =>
    Ending = undefined(Name/Arity).
ending(raised(Error), _, Ending),
        subsumes_term(error(permission_error(read, keyboard, _), _), Error) =>
    message_of(Error, Message),
    Ending = refused(Message).
ending(raised(Error), _, Ending) => message_of(Error, Message), Ending = error(Message).
% If the limit strikes in a heartbeat just as an error is on its way, Prolog loses them both.
ending(_, Answers, Ending), var(Answers) => Ending = endless.
ending(_, Answers, Ending) => Ending = done(Answers).

message_of(Error, Message) :-
    subsumes_term(error(_, _), Error),
    acyclic_term(Error),
    catch(message_to_string(Error, Message), _, fail),
    !.
message_of(Ball, Message) :-
    format(string(Message), "throw(~W)", [Ball, [quoted(true), max_depth(10)]]).
