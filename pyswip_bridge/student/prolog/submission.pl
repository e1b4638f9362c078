% What submission.py asks: to load a submission, to list the ways of calling it, and to make calls.
:- module(pyswip_student_submission,
          [ load_submission/4, lacking_clauses/2, run_each/5, misfits/5, apply_to/5,
            run_with_lines/3, module_with/2, add_space/3 ]).
:- reexport(guard, [must_be_safe/1]).
:- reexport(hooks, [report/1]).
:- reexport(in_place,
            [confirm/1, failed_call/2, heuristic_call/4, run_again/3, run_in_place/2, seen_as/1]).
:- reexport(signatures, [signatures/3, without_each_cut/2, written_signatures/3]).
:- reexport(supplied, [promise_book_names/1]).
:- use_module(library(lists), [list_to_set/2, member/2, reverse/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(build).
:- use_module(hooks).
:- use_module(in_place).
:- use_module(limits).
:- use_module(reading).
:- use_module(replacements).
:- use_module(roles).
:- use_module(samples).
:- use_module(signatures).
:- use_module(source).

:- dynamic built_with/2.        % the hash of a list of changes, Module
:- dynamic is_cleared/2.        % Module, Name/Arity
:- dynamic space/3.             % Number, Table, Given

%!  load_submission(+Files, +Context, +UsualNames, -Routines) is det.
%   See read_submission/3. Each routine is [Name/Arity, those with rules that it reaches, Traits,
%   the [File, From, To] of each of its rules].
load_submission(Files, Context, UsualNames, Routines) :-
    retractall(built_with(_, _)),
    retractall(is_cleared(_, _)),
    forget_signatures,
    forget_proposals,
    forget_runs,
    read_submission(Files, Context, UsualNames),
    build_for_reading,
    keep_queries(""),
    findall(Routine, routine(Routine), Routines).

routine([Predicate, Reached, Traits, Rules]) :-
    own(Predicate),
    \+ is_undefined(Predicate),
    \+ is_lent(Predicate),
    findall(Other, ( reaches(Predicate, Other), has_rules(Other) ), Reached),
    findall(Trait, trait(Predicate, Trait), Traits),
    findall([File, From, To],
            ( source((Head :- _), in(File, Positions)), indicator(Head, Predicate),
              arg(1, Positions, From), arg(2, Positions, To) ),
            Rules).

trait(Predicate, rules) :- has_rules(Predicate).
trait(Predicate, loops) :- is_loop(Predicate).
trait(Name/Arity, stores) :- functor(Head, Name, Arity), once(does(Head, changes, _)).

is_lent(принадлежит/2).
is_lent(Name/Arity) :- functor(Head, Name, Arity), source(Term, context), head_of(Term, Head), !.

%!  lacking_clauses(+Calls, -Predicates) is det.
%   The calls need these predicates, and the submission neither gives nor asserts a clause of them.
lacking_clauses(Calls, Predicates) :-
    findall(Predicate,
            ( member(Call, Calls), uses(Call, Predicate), own(Predicate),
              \+ clause_of(Predicate, _, _), \+ fills(_, Predicate) ),
            Found),
    sort(Found, Predicates).

%!  add_space(+Number, +Table, +Given) is det.
%   Keeps a state space for later jobs. Given is given(Start, Target, Before, Depth).
add_space(Number, Table, Given) :- assertz(space(Number, Table, Given)).

%!  run_each(+Signature, +Roles, +More, +Jobs, -Reports) is det.
%   A job is [the number of a space, Bounds]. One that does not end well is the last.
run_each(_, _, _, [], []).
run_each(Signature, Roles, More, [[Space, Bounds]|Jobs], [[Ending, Printed, Report]|Reports]) :-
    signature(Signature, Call, _, Changes),
    cleared_module(Call, Changes, Module),
    run_job(Module, Signature, Roles, More, Space, Bounds, Ending, Printed),
    report(Report),
    (   Ending = done(_) -> run_each(Signature, Roles, More, Jobs, Reports) ; Reports = [] ).

run_job(Module, Signature, Roles, More, Space, [Most, InferenceLimit|Bounds], Ending, Printed) :-
    space(Space, Table, Given),
    Given = given(Start, Target, _, _),
    start_run(Table, Start, Target, More, Bounds),
    signature(Signature, Call, Slots, _),
    abolish_all_tables,
    fill(Roles, Slots, Given, Outputs),
    first_answers(Module:Call, Outputs, Most, InferenceLimit, Ending, Printed),
    !.

first_answers(Goal, Outputs, Most, InferenceLimit, Ending, Printed) :-
    Collect = findall(Outputs, limit(Most, Goal), Answers),
    run_limited(Collect, InferenceLimit, Answers, Ending, Printed),
    Megabyte is 1 << 20,
    ( string_length(Printed, Size), Size > Megabyte -> throw(flooded) ; true ).

fill([], [], _, []).
fill([out|Roles], [Slot|Slots], Given, [Slot|Outputs]) :- !, fill(Roles, Slots, Given, Outputs).
fill([Role|Roles], [Slot|Slots], Given, Outputs) :-
    argument(Role, Given, Slot),
    fill(Roles, Slots, Given, Outputs).

argument(start, given(Start, _, _, _), Start).
argument(goal, given(_, Target, _, _), Target).
argument(path, given(Start, _, Before, _), [Start|Before]).
argument(queue, given(Start, _, Before, _), [[Start|Before]]).
argument(depth, given(_, _, _, Depth), Depth).
argument(empty, _, []).
argument(zero, _, 0).

%!  misfits(+Signature, +Roles, +Job, -Predicates, -Mended) is det.
%   Predicates are the submission's own that fail on our nodes in this job, or give them costs of
%   their own. If one of them may be the heuristic, or only prints a state, Mended lists a signature
%   in which it is replaced.
misfits(Signature, Roles, [Space, Bounds], Predicates, Mended) :-
    signature(Signature, Call, Slots, Changes),
    cleared_module(Call, [sampling|Changes], Module),
    take_samples(run_job(Module, Signature, Roles, none, Space, Bounds, _, _)),
    cleared_module(Call, Changes, Unsampled),
    findall(Predicate-Asked,
            ( fails_on_our_nodes(Unsampled, Predicate, Asked), \+ is_undefined(Predicate),
              \+ routine_of(Call, Predicate),
              \+ is_replaced(Asked, Changes),
              \+ ( replaces_successor(Changes, Moves), reaches(Predicate, Moves) ) ),
            Pairs),
    findall(Predicate, ( member(Predicate-_, Pairs) ; gives_own_costs(Changes, Predicate) ), Found),
    list_to_set(Found, Predicates),
    space(Space, _, given(_, Target, _, _)),
    reverse(Pairs, InnermostFirst),
    findall(New,
            limit(1, ( member(Predicate-Asked, InnermostFirst),
                       mended(Predicate, Asked, Target, Clause),
                       new_signature(Call, Slots, [Clause|Changes], New) )),
            Mended).

gives_own_costs(Changes, Predicate) :-
    seen_as(cost(Call, _, _, _)),
    indicator(Call, Predicate),
    sampled_predicate(Predicate),
    \+ is_replaced(Call, Changes).

mended(_, Asked, _, (Head :- true)) :-
    ground(Asked),
    once(does(Asked, prints, _)),
    most_general(Asked, Head).
mended(Predicate, Asked, Target, Clause) :-
    findall(Place, ( arg(Place, Asked, Open), var(Open) ), [Out]),
    findall(Place,
            ( arg(Place, Asked, Given), Given \== Target, nonvar(Given),
              ( Given = [Node|_] -> is_our_node(Node) ; is_our_node(Given) ) ),
            [In]),
    estimate_clause(Predicate, In, Out, Clause).

%!  apply_to(+Name, +Rows, +Most, +InferenceLimit, -Endings) is det.
%   Calls Name on each row of arguments. The variables in a row are its outputs.
apply_to(Name, Rows, Most, InferenceLimit, Endings) :-
    Rows = [Row|_],
    First =.. [Name|Row],
    cleared_module(First, [], Module),
    findall(Ending,
            ( member(Arguments, Rows),
              Call =.. [Name|Arguments],
              term_variables(Call, Outputs),
              first_answers(Module:Call, Outputs, Most, InferenceLimit, Ending, Printed),
              write(Printed) ),
            Endings).

%!  run_with_lines(+Goal, -Ending, -Place) is det.
%   Runs through the goal's answers in a copy that is slower, but notes the Place of an error.
run_with_lines(Goal, Ending, Place) :-
    module_with([noting_lines], Module),
    must_be_safe(Module:Goal),
    start_run([[], []], none, none, none, [0, false, 0]),
    MoreThanAnyMoveTakes = 20 000 000,
    run_limited(forall(Module:Goal, true), MoreThanAnyMoveTakes, [], Ending, _),
    place_of_error(Place).

cleared_module((Counter, Goal), Changes, Module) :-
    !,
    cleared_module(Goal, Changes, Module),
    must_be_safe(Module:Counter).
cleared_module(Call, Changes, Module) :-
    module_with(Changes, Module),
    indicator(Call, Predicate),
    (   is_cleared(Module, Predicate)
    ->  true
    ;   most_general(Call, Any),
        must_be_safe(Module:Any),
        assertz(is_cleared(Module, Predicate))
    ).

%!  module_with(+Changes, -Module) is det.
%   Module holds the submission with those changes, and is built only once.
module_with(Changes, Module) :-
    variant_sha1(Changes, Hash),
    (   built_with(Hash, Module)
    ->  true
    ;   build(Changes, Module),
        ( memberchk(sampling, Changes) -> wrap_for_samples(Module) ; true ),
        assertz(built_with(Hash, Module))
    ).
