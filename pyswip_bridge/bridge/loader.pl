% Consults text into a program's module: all of it or, after an error, none of it.

:- dynamic owns/2.              % Program, Module: its own, and those that its files declare
:- dynamic loaded/5.            % Program, File, Id, Hash of the text, Predicates that it defined
:- thread_local loading/3.      % Program, Id, Options; innermost first
:- thread_local touched/2.      % old or new, Id: the loads that this consult replaces or makes

new_program(Program) :-
    set_module(Program:base(system)),
    op(900, fy, Program:not),
    assertz(owns(Program, Program)).

drop_program(Program) :-
    forall(retract(loaded(Program, _, Id, _, _)), '$unload_file'(Id)),
    forall(( retract(owns(Program, Module)),
             retractall(tabling(Module, _)),
             own_predicate(Module, Head) ),
           remove(Module:Head)).

%!  consult_text(+Program, +File, +Text, +Options, -Reports) is det.
consult_text(Program, File, Text, Options, Reports) :-
    consult_text(Program, Program, File, Text, Options, Reports).

consult_text(Program, Module, File, Text, Options, Reports) :-
    forall(owns(Program, Own), forget_autoloaded(Own)),
    findall(Saved, ( owns(Program, Own), save(Own, Saved) ), Modules),
    Record = loaded(Program, _, _, _, _),
    findall(Record, Record, Files),
    retractall(report(_, _, _, _, _)),
    retractall(touched(_, _)),
    catch(load(Program, Module, File, Text, Options), Error,
          ( undo(Program, Modules, Files), throw(Error) )),
    (   report(error, _, _, _, _) -> undo(Program, Modules, Files) ; erase_old_multifile_clauses ),
    findall([Kind, Id, Line, Column, Term, Message],
            retract(report(Kind, Id, Line:Column, Term, Message)), Reports).

undo(Program, Modules, Files) :-
    forall(touched(new, Id), '$unload_file'(Id)),
    forall('$member'(Saved, Modules), restore(Saved)),
    retractall(loaded(Program, _, _, _, _)),
    forall('$member'(File, Files), assertz(File)).

% remove/1 has dealt with all the other predicates of the loads that were replaced.
erase_old_multifile_clauses :-
    forall(( touched(old, Id), source_file(M:Plain, Id), Head = M:Plain,
             '$get_predicate_attribute'(Head, multifile, 1),
             '$get_predicate_attribute'(Head, dynamic, Dynamic) ),
           ( '$set_predicate_attribute'(Head, dynamic, true),
             forall(( clause(Head, _, Clause), clause_property(Clause, source(Id)) ), erase(Clause)),
             ( Dynamic == 1 -> true ; '$set_predicate_attribute'(Head, dynamic, false) ) )).

% Each load has an Id of its own, since Prolog lets a file belong to one module only.
load(Program, Module, File, Text, Options) :-
    forall(retract(loaded(Program, File, OldId, _, Old)),
           ( assertz(touched(old, OldId)), forall('$member'(Head, Old), remove(Head)) )),
    new_id(File, Id),
    variant_sha1(Text, Hash),
    assertz(touched(new, Id)),
    assertz(loaded(Program, File, Id, Hash, [])),
    findall(Option, ( '$member'(Option, [imports(_), reexport(_)]), memberchk(Option, Options) ), Imports),
    setup_call_cleanup(
        ( open_string(Text, Stream), asserta(loading(Program, Id, Options)) ),
        ( set_stream(Stream, file_name(Id)),
          load_files(Module:Id, [stream(Stream), redefine_module(true)|Imports]) ),
        ( retract(loading(Program, Id, _)), close(Stream, [force(true)]) )),
    findall(M:Head, ( source_file(M:Head, Id), owns(Program, M),
                      \+ '$get_predicate_attribute'(M:Head, multifile, 1) ), Defined),
    disown(Program, Defined),
    retractall(loaded(Program, File, Id, _, _)),
    assertz(loaded(Program, File, Id, Hash, Defined)).

new_id(File, Id) :-
    flag(bridge_load, N, N+1),
    atomic_list_concat([File, '#', N], Id).

% A predicate belongs to the last file that defined it.
disown(Program, Defined) :-
    forall(( loaded(Program, File, Id, Hash, Before),
             \+ \+ ( '$member'(Head, Before), memberchk(Head, Defined) ) ),
           ( findall(Head, ( '$member'(Head, Before), \+ memberchk(Head, Defined) ), After),
             retractall(loaded(Program, File, Id, _, _)),
             assertz(loaded(Program, File, Id, Hash, After)) )).

% A file that a program loads in its turn is read and kept apart in the same way.
:- multifile user:prolog_load_file/2.
user:prolog_load_file(Module:Spec, Options) :-
    \+ memberchk(stream(_), Options),
    owns(Program, Module),
    users_file(Spec, File, Text),
    variant_sha1(Text, Hash),
    (   loaded(Program, File, Id, Hash, _),
        ( memberchk(if(not_loaded), Options) ; loading(_, Id, _) )
    ->  forall(source_file_property(Id, module(From)),
               '$import_from_loaded_module'(From, Module, Options))
    ;   loading(_, _, _)
    ->  load(Program, Module, File, Text, Options)
    ;   consult_text(Program, Module, File, Text, Options, Reports),
        (   memberchk([error, Where, Line, Column, _, Message], Reports)
        ->  format(string(Full), "~w:~w:~w: ~w", [Where, Line, Column, Message]),
            throw(bridge(load(Full)))
        ;   true
        )
    ).

users_file(Spec, File, Text) :-
    ( atomic(Spec) ; Spec = _/_ ),
    !,
    \+ is_library(Spec),
    format(atom(Name), '~w', [Spec]),
    (   loading(_, Parent, _) -> true ; Parent = '' ),
    python([read, Name, Parent], [File, Text]).

% The autoloader names a library by its path. Libraries belong to everyone.
is_library(Path) :- '$autoload':library_index(_, _, Path).
is_library(Path) :- atom(Path), current_prolog_flag(home, Home), sub_atom(Path, 0, _, _, Home).

:- multifile system:term_expansion/2.
system:term_expansion((:- Directive), Expanded) :-
    nonvar(Directive),
    prolog_load_context(source, Id),
    loading(Program, Id, Options),
    directive(Directive, Program, Options, Expanded).

directive(encoding(_), _, _, []).                  % Python has decoded the text already
directive(include(Spec), _, _, (:- include(stream(Id, Stream, [close(true)])))) :-
    users_file(Spec, File, Text),
    new_id(File, Id),
    open_string(Text, Stream),
    set_stream(Stream, file_name(Id)).
directive(module(_, Exports), _, Options, Operators) :-
    memberchk(lenient, Options),
    !,
    findall((:- op(P, Type, Name)), '$member'(op(P, Type, Name), Exports), Operators).
directive(module(Name, Exports), Program, _, (:- module(Own, Exports))) :-
    (   current_module(Name), \+ owns(Program, Name)
    ->  atomic_list_concat([Program, Name], '_', Own)
    ;   Own = Name
    ),
    (   owns(Program, Own) -> true ; assertz(owns(Program, Own)) ).
