% What submission.py asks: to take a work, to list the ways of calling it, and to make one call.
:- use_module('../../readers/prolog/branches', [cycle_check/3, plain_goals/2]).
:- use_module('../../readers/prolog/calls',
    [calls/2, clause_of/3, does/3, fills/2, has_clause/2, has_rules/1, index_calls/0, indicator/2,
     is_own/1, is_recursive/1, own/1, program_module/1, property_of/2, reaches/2, rule_of/3,
     subgoal/2, uses/2]).
:- use_module('../../readers/prolog/searches', [searches/1]).
:- use_module('../../readers/prolog/terms',
    [distinct_variants/2, holds/2, replaced/3, shares_variables/2]).
:- use_module('../../readers/prolog/trials', [truth/2]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3, select/3]).
:- use_module(library(apply), [maplist/5]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(hooks, []).
:- include(guard).
:- include(limits).
:- include(load).
:- include(wiring).

:- dynamic form/4.              % Number, Call, Slots, Wiring
:- dynamic wired/2.             % the hash of a Wiring, Module
:- dynamic cleared/2.           % Module, Name/Arity

%!  take_work(+Texts, +Context, +Usual, -Routines) is det.
%   Each routine is [Name/Arity, the routines that it reaches, 1 if it loops, 1 if it has rules].
take_work(Texts, Context, Usual, Routines) :-
    forall(member(Kept, [form(_, _, _, _), wired(_, _), cleared(_, _), usual(_, _), missing(_),
                         searches_read(_), program_module(_)]),
           retractall(Kept)),
    forall(member([Role, Name], Usual), assertz(usual(Role, Name))),
    read_work(Texts, Context),
    build([], Module),
    assertz(program_module(Module)),
    index_work,
    forall(distinct_missing(Predicate), ( assertz(missing(Predicate)), dynamic(Module:Predicate) )),
    forall(missing(Predicate), assertz(own(Predicate))),
    set_up(Module),
    findall(Routine, routine(Routine), Routines).

index_work :-
    index_calls,
    forall(( given(Head, Body), indicator(Head, Predicate), Head \= принадлежит(_, _),
             \+ \+ has_clause(Head, Body) ),
           ( retractall(own(Predicate)), retractall(calls(Predicate, _)) )).

distinct_missing(Name/Arity) :-
    setof(Called, Caller^calls(Caller, Called), All),
    member(Name/Arity, All),
    Name \== unknown_goal,
    functor(Head, Name, Arity),
    \+ property_of(Head, defined).

routine([Predicate, Reached, Loops, HasRules]) :-
    own(Predicate),
    \+ missing(Predicate),
    Predicate \== принадлежит/2,
    truth(has_rules(Predicate), HasRules),
    findall(Other, ( reaches(Predicate, Other), has_rules(Other) ), Reached),
    truth(is_loop(Predicate), Loops).

%!  forms(+Predicate, +Source, -Forms) is det.
%   A form is its head, or a call that the work makes of it with each name left open.
forms(Predicate, Source, Forms) :-
    (   ( Other = Predicate ; reaches(Predicate, Other) ), is_loop(Other)
    ->  findall(Call, call_of(Predicate, Call), Calls),
        distinct_variants(Calls, Distinct),
        findall(Wiring, limit(12, wiring(Source, Predicate, Wiring)), Wirings),
        findall(Form,
                ( member(Wiring, Wirings), member(Call, Distinct),
                  \+ ( Source == facts, wiring(search, Predicate, Tried), Tried =@= Wiring ),
                  term_variables(Call, Slots), new_form(Call, Slots, Wiring, Form) ),
                Forms)
    ;   Forms = []
    ).

is_loop(Predicate) :- own(Predicate), ( is_recursive(Predicate) ; calls(Predicate, repeat/0) ), !.

call_of(Name/Arity, Call) :- functor(Call, Name, Arity).
call_of(Predicate, Call) :-
    calls(Caller, Predicate),
    \+ reaches(Predicate, Caller),
    rule_of(Caller, _, Body),
    subgoal(Body, Goal),
    indicator(Goal, Predicate),
    Goal =.. [Name|Arguments],
    findall(Atom, ( sub_term(Atom, Arguments), atom(Atom) ), Atoms),
    sort(Atoms, Names),
    findall(Atom-_, member(Atom, Names), Pairs),
    replaced(Pairs, Arguments, Open),
    Call =.. [Name|Open].

%!  written_forms(+Text, -Names, -Forms) is det.
%   Names are those of the call's variables, in the order of its slots.
written_forms(Text, Names, Forms) :-
    nb_getval('$reading', Module),
    term_string(Call, Text, [module(Module), variable_names(Bindings)]),
    term_variables(Call, Slots),
    maplist(name_of(Bindings), Slots, Names),
    (   indicator(Call, Predicate), own(Predicate), \+ missing(Predicate)
    ->  written_wirings(Predicate, Wirings),
        findall(Form, ( member(Wiring, Wirings), new_form(Call, Slots, Wiring, Form) ), Forms)
    ;   Forms = []
    ).

name_of(Bindings, Slot, Name) :-
    ( member(Name = Same, Bindings), Same == Slot -> true ; Name = '_' ).

written_wirings(Predicate, Wirings) :-
    member(Sources, [[book], [search, facts]]),
    findall(Wiring, limit(12, ( member(From, Sources), wiring(From, Predicate, Wiring) )), Wirings),
    Wirings \== [],
    !.
written_wirings(_, [[]]).

new_form(Call, Slots, Wiring, [Predicate, Number, Count, Traits]) :-
    indicator(Call, Predicate),
    predicate_property(form(_, _, _, _), number_of_clauses(Number)),
    assertz(form(Number, Call, Slots, Wiring)),
    length(Slots, Count),
    findall(Trait, trait(Predicate, Wiring, Trait), Traits).

trait(_, Wiring, start) :- memberchk((_ :- _:watched_start(_)), Wiring).
trait(_, Wiring, goal) :- memberchk((_ :- _:watched_goal(_)), Wiring).
trait(_, Wiring, costs) :- member((Head :- _:watched_move(_, _, Cost)), Wiring), holds(Head, Cost).
trait(_, Wiring, book) :- member((Head :- _), Wiring), functor(Head, после, _).
trait(Routine, Wiring, leftovers) :-
    own(Name/Arity),
    Arity > 0,
    \+ has_rules(Name/Arity),
    \+ fills(_, Name/Arity),
    once(( clause_of(Name/Arity, Fact, _), ground(Fact) )),
    \+ is_replaced(Fact, Wiring),
    is_still_called(Routine, Wiring, Name/Arity),
    !.

:- dynamic space/3.             % Number, Table, given(Start, Target, Before, Depth)

%!  try_each(+Form, +Fillers, +More, +Jobs, -Reports) is det.
%   A job is [the number of a space, Bounds]. One that does not end well is the last.
try_each(_, _, _, [], []).
try_each(Form, Fillers, More, [[Space, Bounds]|Jobs], [[Ending, Printed, Report]|Reports]) :-
    try(Form, Fillers, More, Space, Bounds, Ending, Printed),
    pyswip_bridge_watch:report(Report),
    (   Ending = done(_) -> try_each(Form, Fillers, More, Jobs, Reports) ; Reports = [] ).

try(Form, Fillers, More, Space, [Answers, Patience|Bounds], Ending, Printed) :-
    space(Space, Table, Given),
    Given = given(Start, Target, _, _),
    pyswip_bridge_watch:start_run(Table, Start, Target, More, Bounds),
    form(Form, Call, Slots, Wiring),
    ready(Call, Wiring, Module),
    abolish_all_tables,
    fill(Fillers, Slots, Given, Outputs),
    run(findall(Outputs, limit(Answers, Module:Call), Found), Patience, Found, Ending, Printed),
    !.

%!  apply_to(+Name, +Rows, +Most, +Patience, -Endings) is det.
%   The variables in a row of arguments are its outputs.
apply_to(Name, Rows, Most, Patience, Endings) :-
    Rows = [Row|_],
    First =.. [Name|Row],
    ready(First, [], Module),
    findall(Ending,
            ( member(Arguments, Rows),
              Call =.. [Name|Arguments],
              term_variables(Call, Outputs),
              run(findall(Outputs, limit(Most, Module:Call), Found), Patience, Found, Ending, Text),
              write(Text) ),
            Endings).

fill([], [], _, []).
fill([out|Fillers], [Slot|Slots], Given, [Slot|Outputs]) :- !, fill(Fillers, Slots, Given, Outputs).
fill([Filler|Fillers], [Slot|Slots], Given, Outputs) :-
    filling(Filler, Given, Slot),
    fill(Fillers, Slots, Given, Outputs).

filling(start, given(Start, _, _, _), Start).
filling(goal, given(_, Target, _, _), Target).
filling(path, given(Start, _, Before, _), [Start|Before]).
filling(queue, given(Start, _, Before, _), [[Start|Before]]).
filling(depth, given(_, _, _, Depth), Depth).
filling(empty, _, []).
filling(zero, _, 0).

%!  ready(+Call, +Wiring, -Module) is det.
%   The work is built with that wiring, and the sandbox has cleared the call.
ready(Call, Wiring, Module) :-
    variant_sha1(Wiring, Hash),
    (   wired(Hash, Module) -> true ; wire(Wiring, Module), assertz(wired(Hash, Module)) ),
    indicator(Call, Predicate),
    (   cleared(Module, Predicate)
    ->  true
    ;   general(Call, Any),
        catch(safe_goal(Module:Any), Error, refuse(Error)),
        assertz(cleared(Module, Predicate))
    ).

% As in swipl, a predicate that is not defined matters only if it comes to be called.
wire(Wiring, Module) :-
    build(Wiring, Module),
    forall(( missing(Name/Arity), functor(Head, Name, Arity), \+ is_replaced(Head, Wiring) ),
           assertz(Module:(Head :- throw(error(existence_error(procedure, Name/Arity), _))))),
    set_up(Module).

refuse(error(permission_error(call, sandboxed, Culprit), sandbox(_, Callers))) :-
    !,
    (   append(_, [Called, Module:Caller|_], [Culprit|Callers]), built(Module), is_own(Caller)
    ->  true
    ;   Called = Culprit
    ),
    strip_module(Called, _, Marked),
    ( Marked = catch(Goal, _, _:raised_at(_, _)) -> true ; Goal = Marked ),
    indicator(Goal, Predicate),
    throw(refused(sandbox(Predicate))).
refuse(error(instantiation_error, sandbox(_, _))) :- !, throw(refused(unknown_goal)).
refuse(Error) :- throw(Error).
