% Reads a work's files once, and builds them into a fresh module as often as is needed.
% Of its directives, only declarations and those that the sandbox allows are run.

:- dynamic source/2.            % a clause or directive; in(File, Places), or context
:- dynamic built/1.             % Module

%!  read_work(+Texts, +Context) is det.
%   Each is [Name, Text], and the first is the main one. The Context gives what they lack.
read_work([Main|Others], Context) :-
    forget_work,
    new_module(Module),
    op(900, fy, Module:not),
    nb_setval('$reading', Module),
    forall(member(Other, Others), read_text(Module, Other)),
    read_text(Module, Main),
    read_text(Module, [context, Context]).

forget_work :-
    retractall(source(_, _)),
    abolish_all_tables,
    forall(( nb_current(Key, _), sandbox:safe_global_variable(Key) ), nb_delete(Key)),
    forall(( retract(built(Module)), current_predicate(_, Module:Head),
             \+ predicate_property(Module:Head, imported_from(_)),
             predicate_property(Module:Head, dynamic) ),
           retractall(Module:Head)).

new_module(Module) :-
    gensym(work, Module),
    set_module(Module:base(system)),
    assertz(built(Module)).

read_text(Module, [Name, Text]) :-
    open_string(Text, Stream),
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ),
    catch(read_terms(Stream, Module, Name),
          error(syntax_error(What), stream(_, Line, _, _)),
          throw(refused(syntax(Name, Line, What)))).

read_terms(Stream, Module, File) :-
    repeat,
    read_term(Stream, Term, [module(Module), subterm_positions(Places)]),
    (   Term == end_of_file
    ->  !
    ;   nonvar(Term),
        forall(( is_directive(Term, Directive), plain_directive(Directive, Goal) ),
               ignore(change_syntax(Goal, Module))),
        keep(File, Term, Places),
        fail
    ).

keep(File, Term, Places) :- File \== context, !, assertz(source(Term, in(File, Places))).
keep(context, Term, _) :-
    head_of(Term, Head),
    general(Head, Any),
    functor(Head, Name, _),
    \+ usual(estimate, Name),
    \+ ( source(Own, Places), Places \== context, head_of(Own, Any), Any \= (:- _) ),
    assertz(source(Term, context)).

head_of(Clause, Head) :-
    once(( Clause = (Found :- _) ; Clause = (Found => _) ; Clause = Found )),
    Head = Found.

is_directive((:- Goal), Goal).
is_directive((?- Goal), Goal).

plain_directive(Goal, _), var(Goal) => fail.
plain_directive((One, Other), Goal) =>
    ( plain_directive(One, Goal) ; plain_directive(Other, Goal) ).
plain_directive(Plain, Goal) => Goal = Plain.

change_syntax(op(Priority, Type, Names), Module) :-
    forall(( sub_term(Name, Names), atom(Name), Name \== [] ), op(Priority, Type, Module:Name)).
change_syntax(set_prolog_flag(double_quotes, Value), Module) :-
    set_prolog_flag(Module:double_quotes, Value).
change_syntax(use_module(library(Name)), Module) :-
    memberchk(Name, [clpfd, dcg/basics]),   % the others need no loading
    use_module(Module:library(Name)).

%!  build(+Replacements, -Module) is det.
%   Each replacement is a clause that stands for all the clauses of its predicate.
build(Replacements, Module) :-
    new_module(Module),
    dynamic(Module:'$flag'/2),
    forall(source(Term, Places), take(Term, Places, Replacements, Module)),
    forall(member(Clause, Replacements), assertz(Module:Clause)),
    forall(( given(Head, Body), lacks(Module, Head) ), assertz(Module:(Head :- Body))),
    forall(( source(Term, _), asserted(Term, Fact), lacks(Module, Fact),
             \+ predicate_property(Module:Fact, defined) ),
           ( functor(Fact, Name, Arity), dynamic(Module:Name/Arity) )).

take(Term, _, _, Module) :-
    is_directive(Term, Directive),
    !,
    forall(plain_directive(Directive, Goal),
           ignore(catch(declare(Goal, Module), error(_, _), true))).
take((Head --> Body), _, Replacements, Module) :-
    !,
    dcg_translate_rule((Head --> Body), Clause),
    take(Clause, none, Replacements, Module).
take(Clause, Places, Replacements, Module) :-
    head_of(Clause, Head),
    (   ( var(Head) ; Head = _:_ ; Head = (_:_, _) )
    ->  throw(refused(module))
    ;   is_replaced(Head, Replacements)
    ->  true
    ;   marked_clause(Clause, Places, Replacements, Marked),
        % As in plain swipl, a student's own length/2 gives way to the built-in one.
        catch(assertz(Module:Marked), error(permission_error(modify, _, _), _), true)
    ).

declare(dynamic(Names), Module) :- forall(named_in(Names, Each), dynamic(Module:Each)).
declare(table(Names), Module) :- forall(named_in(Names, Each), table(Module:Each)).
declare(use_module(Library), Module) :- change_syntax(use_module(Library), Module).
declare(redefine_system_predicate(Head), Module) :-
    Head \= _:_,
    redefine_system_predicate(Module:Head).

named_in(Names, Name/Arity) :- sub_term(Name/Arity, Names), atom(Name), integer(Arity).

is_replaced(Goal, Replacements) :-
    indicator(Goal, Predicate),
    member((Head :- _), Replacements),
    indicator(Head, Predicate),
    !.

lacks(Module, Head) :-
    general(Head, Any),
    \+ ( current_predicate(_, Module:Any),
         predicate_property(Module:Any, implementation_module(Module)) ).

asserted(Term, Fact) :-
    sub_term(Change, Term),
    compound(Change),
    compound_name_arguments(Change, Name, [Fact]),
    memberchk(Name, [assert, asserta, assertz, retract, retractall]),
    callable(Fact),
    Fact \= _:_, Fact \= (_ :- _).

%!  set_up(+Module) is det.
%   Runs the directives that set a counter or assert a fact. A demonstration is of no use here.
set_up(Module) :-
    forall(( source(Term, _), is_directive(Term, Directive), setting(Directive, Goal) ),
           ignore(catch(quietly(Module:Goal), error(_, _), true))).

setting(initialization(Goal), Setting) :- !, setting(Goal, Setting).
setting(Goal, Goal) :-
    once(( does(Goal, changes, _) ; uses(Goal, b_setval/2) )),
    \+ ( uses(Goal, Predicate), is_searching(Predicate) ).

quietly(Goal) :-
    safe_goal(Goal),
    with_output_to(string(_), call_with_inference_limit(Goal, 5000000, _)).

% Each call of a replaced predicate first says where it is written, and so does one that raises.
marked_clause((Head :- Body), in(File, Whole), Replacements, Marked) :-
    Replacements \== [],
    Whole = term_position(_, _, _, _, [_, Places]),
    !,
    marked(File-Replacements, Body, Places, New),
    Marked = (Head :- New).
marked_clause(Clause, _, _, Clause).

marked(Marking, Goal, parentheses_term_position(_, _, Places), Marked) :-
    !,
    marked(Marking, Goal, Places, Marked).
marked(File-Replacements, Goal, Places, (pyswip_bridge_watch:at_place([File, Offset]), Goal)) :-
    is_replaced(Goal, Replacements),
    !,
    arg(1, Places, Offset).
marked(Marking, Goal, term_position(_, _, _, _, Places), Marked) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    goal_arguments(Goal, Modes),
    !,
    maplist(marked_argument(Marking), Modes, Arguments, Places, New),
    compound_name_arguments(Marked, Name, New).
marked(File-_, Goal, Places, catch(Goal, Error, pyswip_bridge_watch:raised_at(Place, Error))) :-
    may_raise(Goal),
    !,
    arg(1, Places, Offset),
    Place = [File, Offset],
    Error = error(_, _).
marked(_, Goal, _, Goal).

% An error in one of the program's own predicates is noted inside it.
may_raise(Goal) :-
    indicator(Goal, Predicate),
    \+ memberchk(Predicate, [!/0, true/0, fail/0, (=)/2]),
    ( own(Predicate) -> missing(Predicate) ; true ).

goal_arguments(_^_, [data, 0]) :- !.
goal_arguments(Goal, Modes) :-
    Goal \= _:_,
    current_predicate(_, system:Goal),
    predicate_property(system:Goal, meta_predicate(Head)),
    Head =.. [_|Modes].

marked_argument(Marking, Mode, Argument, Places, Marked) :-
    (   memberchk(Mode, [0, ^])
    ->  marked(Marking, Argument, Places, Marked)
    ;   Marked = Argument
    ).
