% Collects the errors and warnings of a consult, each with its place.

:- thread_local report/5.       % Kind, Id, Line:Column, Term, Message
:- thread_local halted/0.

:- multifile user:message_hook/3.
user:message_hook(Term, Kind, Lines) :-
    ( Kind == error ; Kind == warning ),
    loading(_, Id, _),
    !,
    (   harmless(Term) -> true ; record(Term, Kind, Lines, Id) ).

% halt ends its own directive and nothing more. Prolog would then call that directive failed.
harmless(initialization_error(_, error(halt(_), _), _)).
harmless(error(halt(_), _)) :- assertz(halted).
harmless(goal_failed(directive, _)) :- retract(halted).

record(error(syntax_error(What), file(Id, Line, Position, _)), _, _, _) :-
    !,
    Column is Position + 1,
    record_error(error(syntax_error(What), _), Id, Line:Column).
record(initialization_error(_, Error, Id:Line), _, _, _) :-
    !,
    record_error(Error, Id, Line:1).
record(Term, Kind, Lines, Loading) :-
    (   source_location(Id, Line) -> true ; Id = Loading, Line = 1 ),
    (   Kind == error
    ->  record_error(Term, Id, Line:1)
    ;   lines_text(Lines, Message),
        assertz(report(warning, Id, Line:1, [], Message))
    ).

record_error(Error, Id, Place) :-
    describe(Error, Term, Message),
    (   loading(_, _, Options), memberchk(lenient, Options), Error \= error(syntax_error(_), _)
    ->  Kind = warning
    ;   Kind = error
    ),
    assertz(report(Kind, Id, Place, Term, Message)).
