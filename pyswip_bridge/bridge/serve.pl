% The bridge's Prolog half. serve/2 is the one predicate that Python calls.
:- module(pyswip_bridge, []).
:- set_module(base(system)).
:- set_prolog_flag(generate_debug_info, false).     % the tracer shows nothing of ours
:- set_prolog_flag(optimise, true).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(modules), [in_temporary_module/3]).
:- autoload(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).

:- include(wire).
:- include(python).
:- include(process).
:- include(errors).
:- include(syntax).
:- include(handover).

%!  serve(+Request:string, -Reply:string) is nondet.
%   Reply holds the names of a goal's variables and then a row of values for each answer,
%   or the atom `error` and its details; after the last answer it holds nothing.
serve(Request, Reply) :-
    catch(reply(Request, Reply), Error, error_reply(Error, Reply)).

reply(Text, Reply) :-
    decode(Text, Request, Variables),
    (   request(Request, Variables, Exports) ; Exports = [] ),
    flush_console,
    encode(Exports, Reply).

error_reply(Error, Reply) :-
    stop_tracing,
    ignore(catch(flush_console, _, true)),
    describe(Error, Term, Message),
    exportable(Term, [], Export),
    findall([Name, Arity], ( is_unknown_procedure(Error), known(Name, Arity) ), Known),
    encode([value(error), Export, value(Message), value(Known)], Reply).

request(each(Module, Text)-Given, Variables, [value(Names), Row]) :-
    read_goal(Module, Text, Given, Goal, Names, Values),
    solution(Module:Goal),
    exportable(Values, Variables, Row).
% Rows wait as text, which takes a small part of the room that their tokens would.
request(all(Module, Text)-Given, Variables, [value(Names)|Batches]) :-
    read_goal(Module, Text, Given, Goal, Names, Values),
    findall(encoded(Batch),
            ( findnsols(2000, Row, ( solution(Module:Goal), exportable(Values, Variables, Row) ),
                        Rows),
              encode_part(Rows, Batch) ),
            Batches).
request(parse(Module, Text)-Given, Variables, [value([]), Export]) :-
    read_one(Module, Text, Term, Bindings),
    give(Given, Bindings),
    append(Variables, Bindings, Named),
    exportable(Term, Named, Export).
request(prepare-StackLimit, _, []) :- prepare(StackLimit).
request(halt-Module, _, []) :- finish(Module).
request(nudge(Engine), _, []) :- nudge(Engine).
request(may_stack, _, [value(Answer)]) :- ( may_stack -> Answer = 1 ; Answer = 0 ).
request(hand_over(Parcel), _, []) :- hand_over(Parcel).
request(take_over(Parcel), _, []) :- take_over(Parcel).

% If the goal turns the tracer on, it is on only inside the goal.
solution(Goal) :-
    call(Goal),
    (   tracing -> ( stop_tracing ; trace, fail ) ; true ).
solution(_) :-
    stop_tracing,
    fail.
:- '$hide'(solution/1).

stop_tracing :- ( tracing -> notrace, nodebug ; true ).

read_goal(Module, Text, Given, Goal, Names, Values) :-
    read_one(Module, Text, Written, Bindings),
    (   needs_expanding(Text, Written) -> expand_goal(Written, Goal) ; Goal = Written ),
    give(Given, Bindings),
    shown(Bindings, Given, Names, Values).

% As at the top level, Dict.Key is evaluated, and the program's goal_expansion/2 is heeded.
needs_expanding(_, _) :- nth_clause(user:goal_expansion(_, _), 1, _).
needs_expanding(Text, Goal) :-
    sub_atom_icasechk(Text, _, '.'),
    has_functor(Goal, '.').

has_functor(Term, Name) :-
    compound(Term),
    ( compound_name_arity(Term, Name, _) ; arg(_, Term, Part), has_functor(Part, Name) ),
    !.

give([], _).
give([[Name, Value]|Given], Bindings) :-
    (   memberchk(Name=Value, Bindings) -> true ; throw(bridge(unused(Name))) ),
    give(Given, Bindings).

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
        ( read_term(Stream, _, [module(Module), syntax_errors(quiet)]),
          character_count(Stream, Place),
          \+ read_term(Stream, end_of_file, [syntax_errors(quiet)]) ),
        close(Stream)).

% Called by Program.predicates. SWI-Prolog's own hooks in `user` count once the program uses them.
predicates(Module, Predicates) :-
    findall([Name, Arity],
            ( current_predicate(Name, Module:Head),
              \+ is_prologs_own(Module:Head),
              functor(Head, _, Arity) ),
            Predicates).

is_prologs_own(user:thread_message_hook(_, _, _)).
is_prologs_own(Head) :- predicate_property(Head, imported_from(system)).
is_prologs_own(_:Head) :- functor(Head, Name, _), sub_atom(Name, 0, _, _, $).
is_prologs_own(Head) :-
    predicate_property(Head, multifile),
    \+ ( nth_clause(Head, _, Clause), clause_property(Clause, source(File)),
         is_users_file(File), \+ module_property(pyswip_bridge, file(File)) ).

is_unknown_procedure(Error) :- subsumes_term(error(existence_error(procedure, _), _), Error).

known(Name, Arity) :- current_predicate(user:Name/Arity).
known(Name, Arity) :- current_predicate(system:Name/Arity).
known(Name, Arity) :- '$in_library'(Name, Arity, _).

% Last, since its hooks act on whatever is loaded after them.
:- include(loader).
