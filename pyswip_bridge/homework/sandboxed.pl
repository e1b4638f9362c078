% Takes a student's clauses into the module `student`, and runs them if library(sandbox) agrees.
% No directive is ever called, apart from op/3 and dynamic/1.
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
sandbox:safe_meta(system:format(Format), Calls) :- sandbox:format_calls(Format, [], Calls).
sandbox:safe_meta(system:format(Format, Args), Calls) :- sandbox:format_calls(Format, Args, Calls).
sandbox:safe_global_variable(Name) :- atom(Name), \+ sub_atom(Name, 0, _, _, bridge).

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
    catch(( read_clauses(Stream), complete, choose(Calls), Refusal = "" ),
          Error,
          refusal(Error, Refusal)).

read_clauses(Stream) :-
    read_term(Stream, Term, [module(student)]),
    (   Term == end_of_file -> true ; take(Term), read_clauses(Stream) ).

take(Term) :- var(Term), !.
take((:- op(Priority, Type, Name))) :- atom(Name), !, op(Priority, Type, student:Name).
take((:- dynamic(Names))) :- !, forall(sub_term(Name/Arity, Names), dynamic(student:Name/Arity)).
take((:- _)) :- !.
take((?- _)) :- !.
take((Head --> Body)) :- !, dcg_translate_rule((Head --> Body), Clause), take(Clause).
take(Clause) :-
    ( Clause = (Head :- _) ; Clause = (Head => _) ; Clause = Head ),
    !,
    (   ( Head = _:_ ; Head = (_:_, _) ) -> throw(refused("a clause may not name a module"))
    ;   \+ \+ supplied(Head) -> true
    ;   assertz(student:Clause)
    ).

% The book uses принадлежит/2 without defining it, and so may a student.
complete :- current_predicate(student:принадлежит/2), !.
complete :- assertz(student:(принадлежит(X, List) :- lists:member(X, List))).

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
    findall(Name/Arity, ( own(Head), functor(Head, Name, Arity) ), Defined),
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
    entry(Start, MaxDepth, Path, Call),
    length(Arcs, Size),
    Patience is 300000 + 50000 * Size,
    call_with_inference_limit(findall(Path, limit(Most, student:Call), Found), Patience, How),
    (   How == inference_limit_exceeded -> Answers = endless ; Answers = Found ).
