% Reads a submission's files into terms, and keeps where each was written. It runs none of them.
:- module(pyswip_student_source,
          [ read_submission/3, source/2, usual_name/2, read_call/3, head_of/2, most_general/2,
            directive_goal/2, change_syntax/2, skip_script_line/1, new_module/1, is_built/1 ]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(sandbox), []).

%!  source(?Term, ?Origin) is nondet.
%   Term is a clause or a directive. Origin is in(File, Positions), or `context` for the teacher's.
:- dynamic source/2.

%!  usual_name(?Role, ?Name) is nondet.
%   Role is move, goal, estimate or start.
:- dynamic usual_name/2.

%!  is_built(?Module) is nondet.
%   Module holds a copy of the submission.
:- dynamic is_built/1.

:- dynamic syntax_module/1.     % it has the submission's operators and flags

%!  read_submission(+Files, +Context, +UsualNames) is det.
%   Each file is [Name, Text], and the first is the main one. Context is a text of the teacher's,
%   which gives the predicates that the files lack. Each usual name is [Role, Name].
read_submission([Main|Others], Context, UsualNames) :-
    forget_submission,
    forall(member([Role, Name], UsualNames), assertz(usual_name(Role, Name))),
    new_module(Module),
    op(900, fy, Module:not),
    assertz(syntax_module(Module)),
    forall(member(Other, Others), read_file(Module, Other)),
    read_file(Module, Main),
    read_file(Module, [context, Context]).

forget_submission :-
    retractall(source(_, _)),
    retractall(usual_name(_, _)),
    retractall(syntax_module(_)),
    abolish_all_tables,
    forall(( nb_current(Key, _), sandbox:safe_global_variable(Key) ), nb_delete(Key)),
    forall(( retract(is_built(Module)), current_predicate(_, Module:Head),
             \+ predicate_property(Module:Head, imported_from(_)),
             predicate_property(Module:Head, dynamic) ),
           retractall(Module:Head)).

%!  new_module(-Module) is det.
new_module(Module) :-
    gensym(submission, Module),
    set_module(Module:base(system)),
    assertz(is_built(Module)).

read_file(Module, [Name, Text]) :-
    open_string(Text, Stream),
    skip_script_line(Stream),
    catch(read_terms(Stream, Module, Name),
          error(syntax_error(What), stream(_, Line, _, _)),
          throw(refused(syntax(Name, Line, What)))).

read_terms(Stream, Module, File) :-
    repeat,
    read_term(Stream, Term, [module(Module), subterm_positions(Positions)]),
    (   Term == end_of_file
    ->  !
    ;   nonvar(Term),
        forall(directive_goal(Term, Goal), ignore(change_syntax(Goal, Module))),
        keep(File, Term, Positions),
        fail
    ).

% Of the teacher's clauses, the heuristic is never lent: it is what the student has to write.
keep(context, Term, _) :-
    !,
    head_of(Term, Head),
    most_general(Head, Any),
    functor(Head, Name, _),
    \+ usual_name(estimate, Name),
    \+ ( source(Own, in(_, _)), head_of(Own, Any), Any \= (:- _) ),
    assertz(source(Term, context)).
keep(File, Term, Positions) :-
    assertz(source(Term, in(File, Positions))).

%!  read_call(+Text, -Call, -Bindings) is det.
%   Reads Text with the submission's operators.
read_call(Text, Call, Bindings) :-
    syntax_module(Module),
    term_string(Call, Text, [module(Module), variable_names(Bindings)]).

%!  head_of(+Clause, ?Head) is semidet.
head_of(Clause, Head) :-
    once(( Clause = (Found :- _) ; Clause = (Found => _) ; Clause = Found )),
    Head = Found.

%!  most_general(+Goal, -Head) is det.
most_general(Goal, Head) :- functor(Goal, Name, Arity), functor(Head, Name, Arity).

%!  directive_goal(+Term, -Goal) is nondet.
%   Term is a directive, and Goal is one of the goals that its commas join.
directive_goal((:- Goals), Goal) :- conjunct(Goals, Goal).
directive_goal((?- Goals), Goal) :- conjunct(Goals, Goal).

conjunct(Goal, _), var(Goal) => fail.
conjunct((One, Other), Goal) => ( conjunct(One, Goal) ; conjunct(Other, Goal) ).
conjunct(Plain, Goal) => Goal = Plain.

%!  change_syntax(+Goal, +Module) is semidet.
%   Obeys a directive that changes how the rest of a file is read. Fails for any other.
change_syntax(op(Priority, Type, Names), Module) :-
    forall(( sub_term(Name, Names), atom(Name), Name \== [] ), op(Priority, Type, Module:Name)).
change_syntax(set_prolog_flag(double_quotes, Value), Module) :-
    set_prolog_flag(Module:double_quotes, Value).
change_syntax(use_module(library(Name)), Module) :-
    memberchk(Name, [clpfd, dcg/basics]),   % the others need no loading
    use_module(Module:library(Name)).

%!  skip_script_line(+Stream) is det.
%   swipl passes over a first line that starts with #, as #!/usr/bin/env swipl does.
skip_script_line(Stream) :- ( peek_char(Stream, #) -> skip(Stream, 0'\n) ; true ).
