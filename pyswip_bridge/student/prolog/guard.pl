% What library(sandbox) lets through beyond its own list, and harmless stand-ins for the rest.
:- module(pyswip_student_guard, [must_be_safe/1, stand_in/2, stand_in_storage/1]).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(sandbox)).
:- use_module(library(writef), []).
:- use_module(hooks, []).
:- use_module(reading, [indicator/2, is_own/1]).
:- use_module(source, [is_built/1]).

:- multifile sandbox:safe_primitive/1, sandbox:safe_meta/2, sandbox:safe_global_variable/1.

%!  must_be_safe(+Goal) is det.
%   Goal names its module. Throws refused(Why) unless the sandbox allows all that it may call.
must_be_safe(Goal) :- catch(safe_goal(Goal), Error, refuse(Error)).

refuse(error(permission_error(call, sandboxed, Culprit), sandbox(_, Callers))) :-
    !,
    (   append(_, [Called, Module:Caller|_], [Culprit|Callers]), is_built(Module), is_own(Caller)
    ->  true
    ;   Called = Culprit
    ),
    strip_module(Called, _, Written),
    ( Written = catch(Goal, _, _:raised_at(_, _)) -> true ; Goal = Written ),
    indicator(Goal, Predicate),
    throw(refused(sandbox(Predicate))).
refuse(error(instantiation_error, sandbox(_, _))) :- !, throw(refused(unknown_goal)).
refuse(Error) :- throw(Error).

sandbox:safe_primitive(system:current_predicate(_)).
% Only the standard streams can be named, since no file can be opened.
sandbox:safe_primitive(system:current_output(_)).
sandbox:safe_primitive(system:flush_output).
sandbox:safe_primitive(system:flush_output(_)).
sandbox:safe_primitive(system:nl).
sandbox:safe_primitive(system:nl(_)).
sandbox:safe_primitive(system:print(_)).
sandbox:safe_primitive(system:put(_)).
sandbox:safe_primitive(system:put_char(_)).
sandbox:safe_primitive(system:tab(_)).
sandbox:safe_primitive(system:ttyflush).
sandbox:safe_primitive(system:write(_)).
sandbox:safe_primitive(system:write_canonical(_)).
sandbox:safe_primitive(system:writeln(_)).
sandbox:safe_primitive(system:writeq(_)).
sandbox:safe_primitive(system:print(_, _)).
sandbox:safe_primitive(system:put_char(_, _)).
sandbox:safe_primitive(system:tab(_, _)).
sandbox:safe_primitive(system:write(_, _)).
sandbox:safe_primitive(system:writeln(_, _)).
sandbox:safe_primitive(system:writeq(_, _)).
sandbox:safe_primitive(system:write_term(_, Options)) :- calls_nothing(Options).
sandbox:safe_primitive(system:write_term(_, _, Options)) :- calls_nothing(Options).
sandbox:safe_primitive(writef:writef(_)).
sandbox:safe_primitive(writef:writef(_, _)).
sandbox:safe_primitive(pyswip_student_hooks:at_place(_)).
sandbox:safe_primitive(pyswip_student_hooks:raised_at(_, _)).
sandbox:safe_primitive(pyswip_student_hooks:unknown(_)).
sandbox:safe_primitive(pyswip_student_hooks:watched_action(_, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_cost(_, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_estimate(_, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_estimate(_, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_goal(_)).
sandbox:safe_primitive(pyswip_student_hooks:watched_move(_, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_moves(_, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_share(_, _, _, _)).
sandbox:safe_primitive(pyswip_student_hooks:watched_start(_)).

sandbox:safe_meta(system:format(Format), Calls) :- sandbox:format_calls(Format, [], Calls).
sandbox:safe_meta(system:format(Format, Args), Calls) :- sandbox:format_calls(Format, Args, Calls).
sandbox:safe_meta(system:format(Stream, Format, Args), Calls) :-
    atom(Stream),
    sandbox:format_calls(Format, Args, Calls).
sandbox:safe_meta(system:assert(Rule), [Body]) :- is_local_rule(Rule, Body).
sandbox:safe_meta(system:asserta(Rule), [Body]) :- is_local_rule(Rule, Body).
sandbox:safe_meta(system:assertz(Rule), [Body]) :- is_local_rule(Rule, Body).

sandbox:safe_global_variable(Name) :- atom(Name), \+ sub_atom(Name, 0, _, _, $).

% A rule may be asserted if it stays in the submission's module, and its body is safe to call.
is_local_rule(Rule, Body) :-
    nonvar(Rule),
    Rule = (Head :- Body),
    callable(Head),
    Head \= _:_.

calls_nothing(Options) :-
    ground(Options),
    \+ ( sub_term(Part, Options), functor(Part, portray_goal, _) ).

%!  stand_in(?Head, ?Body) is nondet.
%   A submission that calls one of these, and does not define it, gets this clause.
stand_in(принадлежит(X, List), lists:member(X, List)).       % the book uses it undefined
stand_in(ansi_format(_, Format, Arguments), format(Format, Arguments)).
stand_in(print_message(_, _), true).
stand_in(portray_clause(Term), ( writeq(Term), nl )).
stand_in(listing(_), true).
stand_in(consult(_), true).                                  % its own files are loaded already
stand_in(time(Goal), Goal).
stand_in(sleep(_), true).
stand_in(flag(Key, Old, New),
         ( ( retract('$flag'(Key, Old)) -> true ; Old = 0 ),
           ( atom(New) -> Value = New ; Value is New ),
           assertz('$flag'(Key, Value)) )).
stand_in(get_flag(Key, Value), ( '$flag'(Key, Kept) -> Value = Kept ; Value = 0 )).
stand_in(set_flag(Key, Value),
         ( retractall('$flag'(Key, _)), assertz('$flag'(Key, Value)) )).
stand_in(recorda(Key, Term), asserta('$record'(Key, Term))).
stand_in(recordz(Key, Term), assertz('$record'(Key, Term))).
stand_in(recorda(Key, Term, Key-Term), asserta('$record'(Key, Term))).
stand_in(recordz(Key, Term, Key-Term), assertz('$record'(Key, Term))).
stand_in(recorded(Key, Term), '$record'(Key, Term)).
stand_in(recorded(Key, Term, Key-Term), '$record'(Key, Term)).
stand_in(erase(Key-Term), once(retract('$record'(Key, Term)))).

%!  stand_in_storage(?Predicate) is nondet.
%   The stand-ins keep flags and records as facts, so that they end with the run.
stand_in_storage('$flag'/2).
stand_in_storage('$record'/2).
