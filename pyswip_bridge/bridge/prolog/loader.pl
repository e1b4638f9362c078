/** <module> Loads source text as swipl would, with Python decoding files and taking messages */
:- module(pyswip_bridge_loader, [consult_text/4, attach/4]).
:- set_module(base(system)).
:- autoload(library(lists), [last/2, member/2]).
:- use_module(clauses).
:- use_module(errors).
:- use_module(python).
:- use_module(syntax).

:- thread_local report/1.       % [Kind, File, Line, Column, Term, Message]
:- thread_local postponed/3.    % program or main, Goal, File:Line
:- thread_local halted/0.
:- dynamic attached/1.          % Module

%!  consult_text(+Name, +Text, +Lenient, -Reports) is det.
%   Loads Text into `user`. Reports are its errors and warnings, each as in report/1.
consult_text(Name, Text, Lenient, Reports) :-
    prolog_path(Name, File),
    retractall(report(_)),
    faults(user, File, Text, Faults),
    (   Faults == []
    ->  forget_autoloaded,
        setup_call_cleanup(
            asserta((user:thread_message_hook(Term, Kind, Lines) :-
                         pyswip_bridge_loader:note(Kind, Term, Lines, File, Lenient)), Hook),
            load_script(File, Text, Lenient),
            ( erase(Hook), abolish_all_tables ))
    ;   forall(member(fault(Where, Place, Error), Faults), note_error(Error, Where, Place, false))
    ),
    findall([Level, Shown|Rest],
            ( retract(report([Level, Source|Rest])),
              ( Source == File -> Shown = Name ; python_path(Source, Shown) ) ),
            Reports).

% Prolog sees no folder in C:\work\a.pl, and knows a file by one spelling only.
prolog_path(Name, File) :-
    (   current_prolog_flag(windows, true), is_absolute_file_name(Name)
    ->  prolog_to_os_filename(Slashed, Name),
        absolute_file_name(Slashed, File)
    ;   File = Name
    ).

python_path(File, Name) :-
    (   current_prolog_flag(windows, true) -> prolog_to_os_filename(File, Name) ; Name = File ).

load_script(File, Text, Lenient) :-
    retractall(postponed(_, _, _)),
    load_text(user:File, File, Text, []),
    (   Lenient == true -> import_all(File) ; run_postponed ).

load_text(Module:Id, File, Text, Options) :-
    setup_call_cleanup(open_string(Text, Stream),
                       ( set_stream(Stream, file_name(File)),
                         load_files(Module:Id, [stream(Stream)|Options]) ),
                       close(Stream, [force(true)])).

import_all(File) :-
    forall(( source_file_property(File, module(Module)), source_file(Module:Head, File),
             functor(Head, Name, Arity) ),
           ( Module:export(Name/Arity), user:import(Module:Name/Arity) )).

% swipl runs these once it has loaded a script. library(main) takes Ctrl-C for itself.
run_postponed :-
    forall(retract(postponed(program, Goal, Place)), run_initialization(Goal, Place)),
    findall(Goal-Place, retract(postponed(main, Goal, Place)), Mains),
    (   last(Mains, Main-Where)
    ->  on_signal(int, Handler, Handler),
        call_cleanup(run_initialization(Main, Where), on_signal(int, _, Handler))
    ;   true
    ).

run_initialization(Goal, Place) :-
    (   catch(Goal, Error, print_message(error, initialization_error(Goal, Error, Place)))
    ->  true
    ;   print_message(warning, initialization_failure(Goal, Place))
    ).

%!  attach(+Name, +Text, +Base, -Module) is det.
%   Loads one of the package's own texts, once, into a Module that sees only Base.
attach(Name, Text, Base, Module) :-
    variant_sha1(Text-Base, Module),
    with_mutex(pyswip_bridge,
               (   attached(Module)
               ->  true
               ;   set_module(Module:base(Base)),
                   prolog_path(Name, File),
                   atomic_list_concat([File, Module], '#', Id),
                   sig_atomic(( assertz(attached(Module)),
                                load_text(Module:Id, File, Text, [optimise(true)]) ))
               )).

% The files that a program loads in its turn are decoded and checked in the same way.
:- multifile prolog:open_source_hook/3, user:prolog_load_file/2, system:term_expansion/2.

prolog:open_source_hook(File, Stream, Options) :-
    is_users_file(File),
    \+ memberchk(encoding(_), Options),
    open_decoded(File, Stream).

open_decoded(File, Stream) :-
    python([read, File], Text),
    open_string(Text, Stream),
    set_stream(Stream, file_name(File)).

user:prolog_load_file(Module:Spec, Options) :-
    \+ source_location(_, _),                   % or it was checked with the file that loads it
    \+ memberchk(stream(_), Options),
    Spec \= library(_),
    source_path(Spec, '.', File),
    is_users_file(File),
    \+ ( memberchk(if(not_loaded), Options), source_file(File) ),
    python([read, File], Text),
    faults(Module, File, Text, [fault(Where, Line:Column, Error)|_]),
    error_message(Error, Message),
    format(string(Full), "~w:~w:~w: ~w", [Where, Line, Column, Message]),
    throw(bridge(load(Full))).

system:term_expansion((:- Directive), Expanded) :-
    nonvar(Directive),
    source_location(File, _),
    is_users_file(File),
    directive(Directive, Expanded).

directive(encoding(_), []).                     % Python has decoded the text already
directive(initialization(Goal, When), []) :-
    ( When == program ; When == main ),
    prolog_load_context(module, Module),
    source_location(File, Line),
    assertz(postponed(When, Module:Goal, File:Line)).
directive(include(Spec), (:- include(stream(File, Stream, [close(true)])))) :-
    source_location(From, _),
    source_path(Spec, From, File),
    open_decoded(File, Stream).
directive(ensure_loaded(Spec), Include) :-      % a file can be loaded into one module only
    prolog_load_context(module, Module),
    attached(Module),
    directive(include(Spec), Include).

% The messages of a consult, each with its place.
note(Kind, Term, Lines, File, Lenient) :-
    memberchk(Kind, [error, warning]),
    (   is_harmless(Term) -> true ; note_message(Kind, Term, Lines, File, Lenient) ).

% halt ends its own directive and nothing more. Prolog would then call that directive failed.
is_harmless(initialization_error(_, error(halt(_), _), _)).
is_harmless(error(halt(_), _)) :- assertz(halted).
is_harmless(goal_failed(directive, _)) :- retract(halted).

note_message(_, error(syntax_error(What), file(File, Line, Position, _)), _, _, _) =>
    Column is Position + 1,
    note_error(error(syntax_error(What), _), File, Line:Column, false).
note_message(_, initialization_error(_, Error, File:Line), _, _, Lenient) =>
    note_error(Error, File, Line:1, Lenient).
note_message(Kind, Term, Lines, Loading, Lenient) =>
    (   source_location(File, Line) -> true ; File = Loading, Line = 1 ),
    (   Kind == error, Term = error(_, _)
    ->  note_error(Term, File, Line:1, Lenient)
    ;   lines_text(Lines, Message),
        add_report(Kind, Lenient, [File, Line, 1, [], Message])
    ).

note_error(Error, File, Line:Column, Lenient) :-
    describe(Error, Term, Message),
    add_report(error, Lenient, [File, Line, Column, Term, Message]).

add_report(_, true, Report) :- assertz(report([warning|Report])).
add_report(Kind, false, Report) :- assertz(report([Kind|Report])).
