% Builds a submission into a fresh module, with some changes, as often as is needed.
% Of its directives, only declarations and those that set up data are run.
%
% A change is one of:
%   - a clause, which replaces all the clauses of its predicate;
%   - noting_lines: an error, or a call of a replaced predicate, says where it is written;
%   - without_cut(Place): the cut at [File, Offset] is left out;
%   - own_goal(Predicate, Pattern), own_start(State) and state_shape(Shape), of patterns.pl;
%   - stopping_at_halt: halt ends the run, and is not refused;
%   - for_reading: time/1 has no stand-in, so that the reader sees which goal it calls.
:- module(pyswip_student_build,
          [ build_for_reading/0, build/2, is_undefined/1, is_replaced/2, replaces_successor/2,
            is_loop/1, is_filled_by_a_search/1, is_setting/1, cut_in/2 ]).
:- use_module(library(apply), [maplist/5]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(sandbox), [safe_goal/1]).
:- use_module(guard).
:- use_module(patterns).
:- use_module(reading).
:- use_module(source).

%!  is_undefined(?Predicate) is nondet.
%   The submission calls the predicate, and nothing defines it.
:- dynamic is_undefined/1.

:- dynamic needed_stand_in/2.

%!  build_for_reading is det.
%   Builds the submission as it is written, and lets the reader index it.
build_for_reading :-
    retractall(is_undefined(_)),
    retractall(needed_stand_in(_, _)),
    forall(( stand_in(Head, Body), is_mentioned(Head) ), assertz(needed_stand_in(Head, Body))),
    add_clauses([for_reading], Module),
    retractall(program_module(_)),
    assertz(program_module(Module)),
    index_calls,
    forall(( needed_stand_in(Head, Body), indicator(Head, Predicate),
             Head \= принадлежит(_, _), \+ \+ has_clause(Head, Body) ),
           ( retractall(own(Predicate)), retractall(calls(Predicate, _)) )),
    findall(Predicate, lacks_definition(Predicate), Undefined),
    forall(member(Predicate, Undefined),
           ( assertz(is_undefined(Predicate)), assertz(own(Predicate)),
             dynamic(Module:Predicate) )),
    set_up(Module).

is_mentioned(Head) :-
    functor(Head, Name, _),
    source(Term, _),
    sub_term(Part, Term),
    indicator(Part, Name/_),
    !.

lacks_definition(Name/Arity) :-
    setof(Called, Caller^calls(Caller, Called), All),
    member(Name/Arity, All),
    Name \== unknown_goal,
    functor(Head, Name, Arity),
    \+ property_of(Head, defined).

%!  build(+Changes, -Module) is det.
%   As in swipl, a predicate that is not defined matters only if it comes to be called.
build(Changes, Module) :-
    add_clauses(Changes, Module),
    forall(( is_undefined(Name/Arity), functor(Head, Name, Arity), \+ is_replaced(Head, Changes) ),
           assertz(Module:(Head :- pyswip_student_hooks:unknown(Head)))),
    set_up(Module).

add_clauses(Changes, Module) :-
    new_module(Module),
    forall(stand_in_storage(Predicate), dynamic(Module:Predicate)),
    forall(source(Term, Origin), add(Term, Origin, Changes, Module)),
    forall(member((Head :- Body), Changes), assertz(Module:(Head :- Body))),
    forall(( needed_stand_in(Head, Body), lacks(Module, Head),
             \+ ( Head = time(_), memberchk(for_reading, Changes) ) ),
           assertz(Module:(Head :- Body))),
    forall(( source(Term, _), asserts(Term, Head), lacks(Module, Head),
             \+ predicate_property(Module:Head, defined) ),
           ( functor(Head, Name, Arity), dynamic(Module:Name/Arity) )).

add(Term, _, _, Module) :-
    ( Term = (:- _) ; Term = (?- _) ),
    !,
    forall(directive_goal(Term, Goal), ignore(catch(declare(Goal, Module), error(_, _), true))).
add((Head --> Body), _, Changes, Module) :-
    !,
    dcg_translate_rule((Head --> Body), Clause),
    add(Clause, translated, Changes, Module).
add(Clause, Origin, Changes, Module) :-
    head_of(Clause, Head),
    (   ( var(Head) ; Head = _:_ ; Head = (_:_, _) )
    ->  throw(refused(module))
    ;   is_replaced(Head, Changes)
    ->  true
    ;   changed_clause(Clause, Origin, Changes, Changed),
        without_patterns(Changes, Changed, Opened),
        % As in plain swipl, a student's own length/2 gives way to the built-in one.
        catch(assertz(Module:Opened), error(permission_error(modify, _, _), _), true)
    ).

declare(dynamic(Names), Module) :- forall(named_in(Names, Each), dynamic(Module:Each)).
declare(table(Names), Module) :- forall(named_in(Names, Each), table(Module:Each)).
declare(use_module(Library), Module) :- change_syntax(use_module(Library), Module).
declare(redefine_system_predicate(Head), Module) :-
    Head \= _:_,
    redefine_system_predicate(Module:Head).

named_in(Names, Name/Arity) :- sub_term(Name/Arity, Names), atom(Name), integer(Arity).

%!  is_replaced(+Goal, +Changes) is semidet.
is_replaced(Goal, Changes) :-
    indicator(Goal, Predicate),
    member((Head :- _), Changes),
    indicator(Head, Predicate),
    !.

%!  replaces_successor(+Changes, -Predicate) is nondet.
replaces_successor(Changes, Predicate) :-
    member((Head :- _:Hook), Changes),
    functor(Hook, Name, _),
    memberchk(Name, [watched_move, watched_moves, watched_share]),
    indicator(Head, Predicate).

lacks(Module, Head) :-
    most_general(Head, Any),
    \+ ( current_predicate(_, Module:Any),
         predicate_property(Module:Any, implementation_module(Module)) ).

asserts(Term, Head) :-
    sub_term(Change, Term),
    compound(Change),
    compound_name_arguments(Change, Name, [Clause]),
    memberchk(Name, [assert, asserta, assertz, retract, retractall]),
    callable(Clause),
    head_of(Clause, Head),
    callable(Head),
    Head \= _:_.

set_up(Module) :-
    forall(( source((:- Directive), _), is_setting(Directive)
           ; source((?- Directive), _), is_setting(Directive) ),
           ignore(catch(run_quietly(Module, Directive), error(_, _), true))).

run_quietly(Module, initialization(Goal)) :- !, run_quietly(Module, Goal).
run_quietly(Module, Goal) :-
    safe_goal(Module:Goal),
    EnoughToFillATable = 5 000 000,
    with_output_to(string(_), once_within(Module:Goal, EnoughToFillATable, _)).

%!  is_setting(+Directive) is semidet.
%   It sets a counter or asserts facts, and runs no search.
is_setting(Directive), Directive = initialization(Goal) => is_setting(Goal).
is_setting(Goal) =>
    once(( does(Goal, changes, _) ; uses(Goal, b_setval/2) )),
    \+ ( uses(Goal, Predicate), asks_for_moves(Predicate) ).

asks_for_moves(Predicate) :-
    is_loop(Predicate),
    reaches(Predicate, Name/Arity),
    memberchk(Arity, [2, 3]),
    own(Name/Arity),
    \+ fills(_, Name/Arity),
    \+ has_rules(Name/Arity),
    !.

%!  is_loop(?Predicate) is nondet.
is_loop(Predicate) :-
    own(Predicate),
    once(( is_recursive(Predicate) ; calls(Predicate, repeat/0) )).

%!  is_filled_by_a_search(+Predicate) is semidet.
%   A search asserts its facts as it goes. So they are no moves, and a walk back along the parents
%   that they note is no search.
is_filled_by_a_search(Predicate) :-
    findall(Loop,
            ( fills(Asserter, Predicate), is_loop(Loop),
              once(( Loop == Asserter ; reaches(Loop, Asserter) )) ),
            Loops),
    Loops \== [],
    searches(Searches),
    once(( member(search(Driver, _, _, _), Searches), memberchk(Driver, Loops) )).

changed_clause((Head :- Body), in(File, Whole), Changes, (Head :- New)) :-
    memberchk(noting_lines, Changes),
    Whole = term_position(_, _, _, _, [_, Positions]),
    !,
    changed_body(File, Changes, Body, Positions, New).
changed_clause(Clause, _, _, Clause).

changed_body(File, Changes, Goal, parentheses_term_position(_, _, Positions), New) :-
    !,
    changed_body(File, Changes, Goal, Positions, New).
changed_body(File, Changes, Goal, term_position(_, _, _, _, Positions), New) :-
    \+ is_replaced(Goal, Changes),
    argument_modes(Goal, Modes),
    !,
    compound_name_arguments(Goal, Name, Arguments),
    maplist(changed_argument(File, Changes), Modes, Arguments, Positions, NewArguments),
    compound_name_arguments(New, Name, NewArguments).
changed_body(File, Changes, Goal, Positions, New) :-
    arg(1, Positions, Offset),
    (   callable(Goal), changed_goal(Goal, [File, Offset], Changes, Changed)
    ->  New = Changed
    ;   New = Goal
    ).

changed_argument(File, Changes, Mode, Argument, Positions, New) :-
    (   is_goal_mode(Mode)
    ->  changed_body(File, Changes, Argument, Positions, New)
    ;   New = Argument
    ).

changed_goal(Goal, Place, Changes, (pyswip_student_hooks:at_place(Place), Goal)) :-
    is_replaced(Goal, Changes).
changed_goal(!, Place, Changes, true) :-
    memberchk(without_cut(Place), Changes).
changed_goal(Halt, _, Changes, throw(halted)) :-
    functor(Halt, halt, _),
    memberchk(stopping_at_halt, Changes).
changed_goal(Goal, Place, _, catch(Goal, Error, pyswip_student_hooks:raised_at(Place, Error))) :-
    indicator(Goal, Predicate),
    \+ memberchk(Predicate, [!/0, true/0, fail/0, (=)/2]),
    ( own(Predicate) -> is_undefined(Predicate) ; true ),   % its own clauses note their errors
    Error = error(_, _).

argument_modes(Goal, _), \+ compound(Goal) => fail.
argument_modes(_:_, _) => fail.
argument_modes(_^_, Modes) => Modes = [data, 0].
argument_modes(Goal, Modes) =>
    current_predicate(_, system:Goal),
    predicate_property(system:Goal, meta_predicate(Head)),
    Head =.. [_|Modes].

is_goal_mode(0).
is_goal_mode(^).

%!  cut_in(+Predicate, -Place) is nondet.
cut_in(Predicate, [File, Offset]) :-
    source((Head :- Body), in(File, term_position(_, _, _, _, [_, Positions]))),
    indicator(Head, Predicate),
    cut_at(Body, Positions, Offset).

cut_at(Goal, Offset-_, Offset) :- Goal == !.
cut_at(Goal, parentheses_term_position(_, _, Positions), Offset) :- cut_at(Goal, Positions, Offset).
cut_at(Goal, term_position(_, _, _, _, Positions), Offset) :-
    argument_modes(Goal, Modes),
    nth1(Number, Modes, Mode), is_goal_mode(Mode),
    arg(Number, Goal, Inner), nth1(Number, Positions, InnerPositions),
    cut_at(Inner, InnerPositions, Offset).
