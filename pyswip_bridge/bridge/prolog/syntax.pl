/** <module> Reads a file through before it is loaded, so that a syntax error changes nothing

Nothing is run: a scratch module takes the operators and flags that directives plainly declare.
*/
:- module(pyswip_bridge_syntax, [faults/4, source_path/3]).
:- set_module(base(system)).
:- autoload(library(lists), [member/2]).
:- autoload(library(modules), [in_temporary_module/3]).
:- use_module(clauses).
:- use_module(python).

% Where only running the file can tell what is an error, we leave it to the load.
:- thread_local doubt/1.        % operators, or anything

%!  faults(+Module, +File, +Text, -Faults) is det.
%   Each fault is fault(File, Line:Column, Error).
faults(Module, File, Text, Faults) :-
    retractall(doubt(_)),
    in_temporary_module(Scratch, imitate(Module, Scratch),
                        faults_in(Scratch, [File], Text, Faults)).

imitate(Module, Scratch) :-
    set_module(Scratch:base(Module)),
    forall(( reading_flag(Flag), current_prolog_flag(Module:Flag, Value) ),
           set_prolog_flag(Scratch:Flag, Value)).

reading_flag(character_escapes).
reading_flag(rational_syntax).
reading_flag(var_prefix).

% Files holds the file that is being read, and those that are loading it.
faults_in(Scratch, Files, Text, Faults) :-
    setup_call_cleanup(open_source(Text, Stream),
                       findall(Fault, fault(Stream, Scratch, Files, Fault), Faults),
                       close(Stream)).

open_source(Text, Stream) :-
    open_string(Text, Stream),
    (   peek_char(Stream, #) -> skip(Stream, 0'\n) ; true ).    % as in #!/usr/bin/env swipl

fault(Stream, Scratch, [File|Loading], Fault) :-
    repeat,
    catch(( read_term(Stream, Term, [module(Scratch)]), compilable(Term) ), Error, true),
    (   nonvar(Error)
    ->  is_certain(Error, Stream, Place, Plain),
        Fault = fault(File, Place, Plain)
    ;   Term == end_of_file
    ->  !, fail
    ;   loaded_by(Term, Scratch, Spec),
        loaded_fault(Spec, Scratch, [File|Loading], Fault)
    ).

is_certain(error(syntax_error(What), stream(_, Line, Position, _)), _, Line:Column,
           error(syntax_error(What), _)) :-
    !,
    \+ doubt(anything),
    \+ ( doubt(operators), memberchk(What, [operator_expected, operator_clash, operator_balance]) ),
    Column is Position + 1.
is_certain(bridge(too_deep(Limit)), Stream, Line:1, bridge(too_deep(Limit))) :-
    !,
    line_count(Stream, Line).
is_certain(Error, _, _, _) :-
    throw(Error).

% Heeds a term, and gives each file that it loads.
loaded_by((:- Goal), Scratch, Spec) => heed(Goal, Scratch, Spec).
loaded_by((?- Goal), Scratch, Spec) => heed(Goal, Scratch, Spec).
loaded_by((_ :- Body), _, _), has_functor(Body, op) => assertz(doubt(operators)), fail.
loaded_by(_, _, _) => fail.

heed((One, Other), Scratch, Spec) =>
    ( heed(One, Scratch, Spec) ; heed(Other, Scratch, Spec) ).
heed(module(_, Exports), Scratch, _), is_list(Exports) =>
    member(op(Priority, Type, Name), Exports),
    heed(op(Priority, Type, Name), Scratch, _).
heed(op(Priority, Type, Names), Scratch, _), ground(op(Priority, Type, Names)) =>
    ( is_list(Names) -> member(Qualified, Names) ; Qualified = Names ),
    strip_module(Qualified, _, Name),
    catch(op(Priority, Type, Scratch:Name), error(_, _), true),
    fail.
heed(set_prolog_flag(Flag, Value), Scratch, _), atom(Flag), reading_flag(Flag) =>
    catch(set_prolog_flag(Scratch:Flag, Value), error(_, _), true),
    fail.
heed(endif, _, _) =>
    once(retract(doubt(anything))),
    fail.
heed(Goal, _, Spec), nonvar(Goal), loads(Goal, Specs), ground(Specs) =>
    ( is_list(Specs) -> member(Spec, Specs) ; Spec = Specs ).
heed(Goal, _, _) =>
    once(casts_doubt(Goal, What)),
    assertz(doubt(What)),
    fail.

loads([Spec|Specs], [Spec|Specs]).
loads(Goal, Specs) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Specs|_]),
    loader(Name).

loader(consult).        loader(ensure_loaded).  loader(include).
loader(load_files).     loader(reexport).       loader(use_module).

casts_doubt(if(_), anything).
casts_doubt(expects_dialect(_), anything).
casts_doubt(set_prolog_flag(Flag, _), anything) :-
    memberchk(Flag, [allow_variable_name_as_functor, allow_dot_in_atom, multiline_quoted]).
casts_doubt(Goal, operators) :- ( Name = op ; loader(Name) ), has_functor(Goal, Name).

loaded_fault(Spec, Scratch, [File|Loading], Fault) :-
    (   source_path(Spec, File, Path)
    ->  \+ memberchk(Path, [File|Loading]),
        (   is_users_file(Path)
        ->  python([read, Path], Text),
            faults_in(Scratch, [Path, File|Loading], Text, Faults),
            member(Fault, Faults)
        ;   catch(use_module(Scratch:Path), error(_, _), true),     % for its operators
            fail
        )
    ;   assertz(doubt(operators)),
        fail
    ).

%!  source_path(+Spec, +From, -Path) is semidet.
%   Path is the file that Spec names in the file From.
source_path(Spec, From, Path) :-
    Options = [file_type(prolog), access(read), relative_to(From), file_errors(fail)],
    catch(absolute_file_name(Spec, Path, Options), error(_, _), fail).
