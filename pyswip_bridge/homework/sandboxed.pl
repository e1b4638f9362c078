% Takes a student's clauses into the module `student`, and runs them if library(sandbox) agrees.
% No directive is ever called, apart from declarations and the loading of a few libraries.
:- use_module(library(sandbox)).

:- dynamic entry/4.             % Start, MaxDepth, Path, Goal

:- multifile sandbox:safe_primitive/1, sandbox:safe_meta/2, sandbox:safe_global_variable/1.
sandbox:safe_primitive(system:write(_)).
sandbox:safe_primitive(system:writeln(_)).
sandbox:safe_primitive(system:writeq(_)).
sandbox:safe_primitive(system:print(_)).
sandbox:safe_primitive(system:nl).
sandbox:safe_primitive(system:tab(_)).
sandbox:safe_primitive(system:put_char(_)).
sandbox:safe_primitive(system:put(_)).
sandbox:safe_primitive(system:flush_output).
:- use_module(library(writef), []).
sandbox:safe_primitive(writef:writef(_)).
sandbox:safe_primitive(writef:writef(_, _)).
sandbox:safe_meta(system:format(Format), Calls) :- sandbox:format_calls(Format, [], Calls).
sandbox:safe_meta(system:format(Format, Args), Calls) :- sandbox:format_calls(Format, Args, Calls).
sandbox:safe_global_variable(Name) :- atom(Name), \+ sub_atom(Name, 0, _, _, $).

supplied(после(_, _)).
supplied(после(_, _, _)).
supplied(цель(_)).
supplied(h(_, _)).

%!  admit(+Text, +Calls, -Refusal:string) is det.
%   Refusal is empty if the submission can be run.
admit(Text, Calls, Refusal) :-
    set_module(student:base(system)),
    op(900, fy, student:not),
    forall(supplied(Head), ( functor(Head, Name, Arity), dynamic(student:Name/Arity) )),
    open_string(Text, Stream),
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ),
    catch(( read_clauses(Stream), complete, choose(Calls), Refusal = "" ),
          Error,
          refusal(Error, Refusal)).

read_clauses(Stream) :-
    read_term(Stream, Term, [module(student)]),
    (   Term == end_of_file -> true ; take(Term), read_clauses(Stream) ).

take(Term) :- var(Term), !.
take((:- op(Priority, Type, Names))) :-
    !,
    forall(( sub_term(Name, Names), atom(Name) ), op(Priority, Type, student:Name)).
take((:- table(Names))) :- !, forall(sub_term(Name/Arity, Names), table(student:Name/Arity)).
take((:- use_module(library(Name)))) :-
    memberchk(Name, [clpfd, dcg/basics]),   % the others need no loading
    !,
    use_module(student:library(Name)).
take((:- dynamic(Names))) :- !, forall(sub_term(Name/Arity, Names), dynamic(student:Name/Arity)).
take((:- _)) :- !.
take((?- _)) :- !.
take((Head --> Body)) :- !, dcg_translate_rule((Head --> Body), Clause), take(Clause).
take(Clause) :-
    ( Clause = (Head :- _) ; Clause = (Head => _) ; Clause = Head ),
    !,
    (   ( Head = _:_ ; Head = (_:_, _) ) -> throw(refused("a clause may not name a module"))
    ;   \+ \+ supplied(Head) -> true
    ;   % As in plain swipl, a student's own length/2 gives way to the built-in one.
        catch(assertz(student:Clause), error(permission_error(modify, _, _), _), true)
    ).

% The book uses принадлежит/2 without defining it. The sandbox refuses ansi_format/3.
complete :-
    forall(( given(Head, Body), functor(Head, Name, Arity), functor(General, Name, Arity),
             \+ ( own(Found), Found = General ) ),
           assertz(student:(Head :- Body))).

given(принадлежит(X, List), lists:member(X, List)).
given(ansi_format(_, Format, Arguments), format(Format, Arguments)).

choose(Calls) :-
    member(Call, Calls),
    term_string(Goal, Call, [variable_names(Names)]),
    own(Goal),
    !,
    ignore(memberchk('Start'=Start, Names)),
    ignore(memberchk('MaxDepth'=MaxDepth, Names)),
    ignore(memberchk('Path'=Path, Names)),
    safe_goal(student:Goal),
    assertz(entry(Start, MaxDepth, Path, Goal)).
choose([Call|_]) :-
    findall(Name/Arity, ( own(Head), \+ given(Head, _), functor(Head, Name, Arity) ), Defined),
    format(string(Message), "~w is not defined; see --entry. It defines: ~q", [Call, Defined]),
    throw(refused(Message)).

own(Head) :-
    current_predicate(_, student:Head),
    \+ predicate_property(student:Head, imported_from(_)),
    \+ supplied(Head).

refusal(refused(Message), Message) :- !.
refusal(error(syntax_error(What), stream(_, Line, _, _)), Message) :-
    !,
    format(string(Message), "line ~w: syntax error: ~w", [Line, What]).
refusal(error(existence_error(_, Culprit), sandbox(_, _)), Message) :-
    !,
    indicator(Culprit, Name),
    format(string(Message), "~q is called but not defined", [Name]).
refusal(error(permission_error(call, sandboxed, Culprit), sandbox(_, Callers)), Message) :-
    !,
    (   append(_, [Called, student:Caller|_], [Culprit|Callers]), own(Caller) -> true ; Called = Culprit ),
    indicator(Called, Name),
    format(string(Message), "the sandbox does not allow ~q", [Name]).
refusal(error(instantiation_error, sandbox(_, _)), "the sandbox cannot tell which goal is called") :- !.
refusal(Error, _) :- throw(Error).

indicator(Qualified, Name/Arity) :-
    strip_module(Qualified, _, Goal),
    functor(Goal, Name, Arity).

%!  try(+Arcs, +Goals, +Estimates, +Start, +MaxDepth, +Most, -Answers) is det.
%   Answers is a list of at most Most paths, or `endless`.
try(Arcs, Goals, Estimates, Start, MaxDepth, Most, Answers) :-
    forall(supplied(Head), retractall(student:Head)),
    forall(member([A, B, Cost], Arcs),
           ( assertz(student:после(A, B)), assertz(student:после(A, B, Cost)) )),
    forall(member(Goal, Goals), assertz(student:цель(Goal))),
    assertz(student:(h(Node, H) :- ( memberchk([Node, Known], Estimates) -> H = Known ; H = 0 ))),
    abolish_all_tables,
    entry(Start, MaxDepth, Path, Call),
    length(Arcs, Size),
    Patience is 300000 + 50000 * Size,
    call_with_inference_limit(findall(Path, limit(Most, student:Call), Found), Patience, How),
    (   How == inference_limit_exceeded -> Answers = endless ; Answers = Found ).
