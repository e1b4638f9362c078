/** <module> What Python may ask, and the text of the replies */
:- module(pyswip_bridge_requests, [reply/2, error_reply/2, stop_tracing/0]).
:- set_module(base(system)).
:- autoload(library(lists), [append/3]).
:- use_module(clauses, [has_functor/2]).
:- use_module(console).
:- use_module(errors).
:- use_module(heartbeat).
:- use_module(process).
:- use_module(wire).

%!  reply(+Request, -Reply:string) is multi.
%   Reply holds the names of a goal's variables and then a row of values for each answer.
%   After the last answer it holds nothing.
reply(Request, Reply) :-
    (   request(Request, Exports) ; Exports = [] ),
    flush_console,
    encode(Exports, Reply).

%!  error_reply(+Error, -Reply:string) is semidet.
%   Reply holds the atom `error`, the term, its message, and names to suggest for an unknown one.
error_reply(Error, Reply) :-
    \+ stop_ball(Error),
    stop_tracing,
    ignore(catch(flush_console, _, true)),
    describe(Error, Term, Message),
    exportable(Term, [], Export),
    findall([Name, Arity], ( is_unknown_procedure(Error), known(Name, Arity) ), Known),
    encode([value(error), Export, value(Message), value(Known)], Reply).

request(each(Module, Text, Sent), [value(Names), Row]) :-
    given(Sent, Given, Variables),
    read_goal(Module, Text, Given, Goal, Names, Values),
    solution(Module:Goal),
    exportable(Values, Variables, Row).
% Rows wait as text, which takes a small part of the room that their tokens would.
request(all(Module, Text, Sent), [value(Names)|Rows]) :-
    given(Sent, Given, Variables),
    read_goal(Module, Text, Given, Goal, Names, Values),
    findall(encoded(Encoded),
            ( solution(Module:Goal),
              exportable(Values, Variables, Row),
              encode_part([Row], Encoded) ),
            Rows).
request(parse(Module, Text, Sent), [value([]), Export]) :-
    given(Sent, Given, Variables),
    read_one(Module, Text, Term, Bindings),
    give(Given, Bindings),
    append(Variables, Bindings, Named),
    exportable(Term, Named, Export).
request(prepare(Sent), []) :-
    received(Sent, StackLimit, _),
    prepare(StackLimit).
request(halt(Module), []) :-
    finish(Module).

% Given holds [Name, Value] for each keyword argument of the query.
given(none, [], []) :- !.
given(Sent, Given, Variables) :- received(Sent, Given, Variables).

% If the goal turns the tracer on, it is on only inside the goal.
solution(Goal) :-
    call(Goal),
    (   tracing -> ( stop_tracing ; trace, fail ) ; true ).
solution(_) :-
    stop_tracing,
    fail.
:- '$hide'(solution/1).

%!  stop_tracing is det.
stop_tracing :- ( tracing -> notrace, nodebug ; true ).

read_goal(Module, Text, Given, Goal, Names, Values) :-
    read_one(Module, Text, Term, Bindings),
    without_prompt(Term, Written),
    (   needs_expanding(Text, Written) -> expand_goal(Written, Goal) ; Goal = Written ),
    give(Given, Bindings),
    shown(Bindings, Given, Names, Values).

% A goal may be written as in a file or at the prompt.
without_prompt((:- Written), Goal) => Goal = Written.
without_prompt((?- Written), Goal) => Goal = Written.
without_prompt(Written, Goal) => Goal = Written.

% As at the top level, Dict.Key is evaluated, and the program's goal_expansion/2 is heeded.
needs_expanding(_, _) :- nth_clause(user:goal_expansion(_, _), 1, _).
needs_expanding(Text, Goal) :-
    sub_atom_icasechk(Text, _, '.'),
    has_functor(Goal, '.').

% Binds each of the goal's variables that Python has given a value.
give([], _).
give([[Name, Value]|Given], Bindings) :-
    (   memberchk(Name=Value, Bindings) -> true ; throw(bridge(unused(Name))) ),
    give(Given, Bindings).

% An answer shows each variable that was given no value and whose name does not start with _.
shown([], _, [], []).
shown([Name=Value|Bindings], Given, Names, Values) :-
    (   ( string_code(1, Name, 0'_) ; memberchk([Name|_], Given) )
    ->  shown(Bindings, Given, Names, Values)
    ;   Names = [Name|MoreNames], Values = [Value|MoreValues],
        shown(Bindings, Given, MoreNames, MoreValues)
    ).

% read_term_from_atom/3 would ignore whatever follows a full stop.
read_one(Module, Text, Term, Bindings) :-
    read_term_from_atom(Text, Term, [module(Module), variable_names(Bindings)]),
    (   Term == end_of_file
    ->  throw(error(syntax_error(end_of_file), string(Text, 0)))
    ;   sub_atom_icasechk(Text, _, '.'), second_term(Module, Text, Place)
    ->  throw(error(syntax_error(end_of_clause_expected), string(Text, Place)))
    ;   true
    ).

second_term(Module, Text, Place) :-
    setup_call_cleanup(
        open_string(Text, Stream),
        ( read_or_fail(Stream, Module, _),
          character_count(Stream, Place),
          \+ read_or_fail(Stream, Module, end_of_file) ),
        close(Stream)).

% After an error under syntax_errors(quiet), Prolog would ignore every inference limit.
read_or_fail(Stream, Module, Term) :-
    catch(read_term(Stream, Term, [module(Module)]), error(syntax_error(_), _), fail).

is_unknown_procedure(Error) :- subsumes_term(error(existence_error(procedure, _), _), Error).

known(Name, Arity) :- current_predicate(user:Name/Arity).
known(Name, Arity) :- current_predicate(system:Name/Arity).
known(Name, Arity) :- '$in_library'(Name, Arity, _).
