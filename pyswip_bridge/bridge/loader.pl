% Consults text into a program's module: all of it or, after an error, none of it.

:- dynamic owns/2.              % Program, Module: its own, and those that its files declare
:- dynamic loaded/4.            % Program, File, Id, Predicates that the file defined
:- thread_local loading/2.      % Program, Id; innermost first
:- thread_local halted/0.
:- thread_local report/5.       % Kind, Id, Line:Column, Term, Message

new_program(Program) :-
    set_module(Program:base(system)),
    op(900, fy, Program:not),
    assertz(owns(Program, Program)).

drop_program(Program) :-
    forall(loaded(Program, File, _, _), unload(Program, File)),
    forall(( retract(owns(Program, Module)), own_predicate(Module, Head) ), remove(Module:Head)).

%!  consult_text(+Program, +File, +Text, -Reports) is det.
consult_text(Program, File, Text, Reports) :-
    findall(Saved, ( owns(Program, Module), save(Module, Saved) ), Modules),
    findall(loaded(Program, F, Id, Defined), loaded(Program, F, Id, Defined), Files),
    retractall(report(_, _, _, _, _)),
    catch(load(Program, Program, File, Text), Error, ( undo(Program, Modules, Files), throw(Error) )),
    (   report(error, _, _, _, _) -> undo(Program, Modules, Files) ; true ),
    findall([Kind, Id, Line, Column, Term, Message],
            retract(report(Kind, Id, Line:Column, Term, Message)), Reports).

undo(Program, Modules, Files) :-
    forall('$member'(Saved, Modules), restore(Saved)),
    retractall(loaded(Program, _, _, _)),
    forall('$member'(File, Files), assertz(File)).

% Each load has an Id of its own, since Prolog lets a file belong to one module only.
load(Program, Module, File, Text) :-
    unload(Program, File),
    flag(bridge_load, N, N+1),
    atomic_list_concat([File, '#', N], Id),
    assertz(loaded(Program, File, Id, [])),
    setup_call_cleanup(
        ( open_string(Text, Stream), asserta(loading(Program, Id)) ),
        ( set_stream(Stream, file_name(Id)),
          load_files(Module:Id, [stream(Stream), redefine_module(true)]) ),
        ( retract(loading(Program, Id)), close(Stream, [force(true)]) )),
    findall(M:Head, ( source_file(M:Head, Id), owns(Program, M),
                      \+ '$get_predicate_attribute'(M:Head, multifile, 1) ), Defined),
    disown(Program, Defined),
    retractall(loaded(Program, File, Id, _)),
    assertz(loaded(Program, File, Id, Defined)).

% A predicate belongs to the last file that defined it.
disown(Program, Defined) :-
    forall(( loaded(Program, File, Id, Before),
             \+ \+ ( '$member'(Head, Before), memberchk(Head, Defined) ) ),
           ( findall(Head, ( '$member'(Head, Before), \+ memberchk(Head, Defined) ), After),
             retractall(loaded(Program, File, Id, _)),
             assertz(loaded(Program, File, Id, After)) )).

unload(Program, File) :-
    forall(retract(loaded(Program, File, Id, Defined)),
           ( forall('$member'(Head, Defined), remove(Head)), '$unload_file'(Id) )).

% A file that a program loads in its turn is read and kept apart in the same way.
:- multifile user:prolog_load_file/2.
user:prolog_load_file(Module:Spec, Options) :-
    \+ memberchk(stream(_), Options),
    ( atomic(Spec) ; Spec = _/_ ),
    owns(Program, Module),
    \+ is_library(Spec),
    !,
    format(atom(Name), '~w', [Spec]),
    (   loading(_, Parent) -> true ; Parent = '' ),
    python([read, Name, Parent], [File, Text]),
    (   loaded(Program, File, Id, _),
        ( memberchk(if(not_loaded), Options) ; loading(_, Id) )
    ->  forall(( source_file_property(Id, module(From)), module_property(From, exports(Names)),
                 '$member'(Exported, Names) ),
               Module:import(From:Exported))
    ;   load(Program, Module, File, Text)
    ).

% The autoloader names a library by its path. Libraries belong to everyone.
is_library(Path) :- '$autoload':library_index(_, _, Path).
is_library(Path) :- atom(Path), current_prolog_flag(home, Home), sub_atom(Path, 0, _, _, Home).

:- multifile system:term_expansion/2.
system:term_expansion((:- Directive), Expanded) :-
    nonvar(Directive),
    loading(Program, Id),
    prolog_load_context(source, Id),
    !,
    directive(Directive, Program, Expanded).

directive(encoding(_), _, []).                     % Python has decoded the text already
directive(module(Name, Exports), Program, (:- module(Own, Exports))) :-
    (   current_module(Name), \+ owns(Program, Name)
    ->  atomic_list_concat([Program, Name], '_', Own)
    ;   Own = Name
    ),
    (   owns(Program, Own) -> true ; assertz(owns(Program, Own)) ).

:- multifile user:message_hook/3.
user:message_hook(Term, Kind, Lines) :-
    ( Kind == error ; Kind == warning ),
    loading(_, Id),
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
    assertz(report(error, Id, Place, Term, Message)).
