% Runs a submission in place: on its own problem, with nothing replaced.
% Each demonstration runs first for samples of its calls, which propose the successor and the
% heuristic, and then again with those two recorded in full.
:- module(pyswip_student_in_place,
          [ forget_runs/0, run_in_place/2, run_again/3, confirm/1, has_answered/0,
            failed_call/2, seen_as/1, heuristic_call/4, is_seen_state/1,
            matches_seen_state/1 ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(build).
:- use_module(costs).
:- use_module(expansions).
:- use_module(guard).
:- use_module(hooks).
:- use_module(limits).
:- use_module(own_calls).
:- use_module(reading).
:- use_module(roles).
:- use_module(samples).
:- use_module(supplied).

%!  seen_as(?Role) is nondet.
%   Role is successor(Clause), where the clause gives our moves instead; applier(Name), a
%   successor that may be told which action to apply; heuristic(Predicate, In, Out); or a cost rule.
%   It was seen in a run that has been confirmed.
:- dynamic seen_as/1.

%!  has_answered is semidet.
%   One of the runs has been confirmed.
:- dynamic has_answered/0.

%!  heuristic_call(?Number, ?Call, ?In, ?Out) is nondet.
%   The first call of what seems to be the heuristic in that run, whether or not it had an answer.
:- dynamic heuristic_call/4.

:- dynamic loop_call/2.         % a Call of a loop in a run that came to its end, its Outcome
:- dynamic proposal/2.          % the Number of a run, a list of roles
:- dynamic recorded_as/3.       % the Number of a run, its Goal, roles(Successor, Heuristic, Costs)
:- dynamic seen_states/1.       % the trie of a run's states

inference_limit(1 000 000).     % a tenth of a second; a demonstration may well never end
most_demonstrations(8).
most_successors(3).             % proposed by one run: the true one, and helpers that look like it
most_cost_rules(2).             % likewise

%!  forget_runs is det.
forget_runs :-
    retractall(seen_as(_)),
    retractall(has_answered),
    retractall(heuristic_call(_, _, _, _)),
    retractall(loop_call(_, _)),
    retractall(proposal(_, _)),
    retractall(recorded_as(_, _, _)),
    retractall(seen_states(_)),
    forget_calls.

%!  run_in_place(+Text, -Runs) is det.
%   Text is that of all its files.
%   Each run is [Number, Author, CostRule, [Ending, PlaceOfError, Printed, Events]]. Author is
%   `student` if the submission makes or offers the call as it stands, or if it would crash
%   however it were called. It is `us` for any other call that we made up.
run_in_place(Text, Runs) :-
    forget_runs,
    most_demonstrations(Most),
    findall(Run,
            ( limit(Most, ( demonstration(Text, Caller, Goal),
                            sampled_run(Caller, Goal, Author) )),
              recorded_run(Author, Goal, Run) ),
            Runs).

%!  run_again(+Number, +Variant, -Report) is det.
%   Records the run of that number once more, disturbed as expansions.pl says.
run_again(Number, Variant, Report) :-
    recorded_as(Number, Goal, Roles),
    (   samples_label(Number)
    ->  true
    ;   ignore(sampled_run(us, Goal, _)),   % later runs have replaced its samples
        label_samples(Number)
    ),
    record(Goal, Roles, Variant, _, Report).

%!  confirm(+Number) is det.
%   The run of that number has come to an answer, so its successor and heuristic are worth a trial.
confirm(Number) :-
    ( has_answered -> true ; assertz(has_answered) ),
    proposal(Number, Roles),
    forall(( member(Role, Roles), \+ seen_as(Role),
             \+ ( seen_as(Rule), gives_costs(Role, Rule) ) ),
           assertz(seen_as(Role))).

gives_costs(heuristic(Predicate, _, _), cost(Call, _, _, _)) :- indicator(Call, Predicate).

%!  failed_call(+Predicate, +Start) is semidet.
%   The submission's own demonstrations call that loop on Start, and none of their calls of it has
%   an answer. A call that is given a figure, which may be a limit, is not held against it.
failed_call(Name/Arity, Start) :-
    functor(Call, Name, Arity),
    \+ loop_call(Call, answered),
    \+ ( loop_call(Call, _), arg(_, Call, Figure), number(Figure), Figure \== Start, Figure > 0 ),
    loop_call(Call, failed),
    holds(Call, Start),
    !.

%!  is_seen_state(@Term) is semidet.
is_seen_state(Term) :- seen_states(States), is_state(States, Term), !.

%!  matches_seen_state(@Pattern) is semidet.
matches_seen_state(Pattern) :- seen_states(States), \+ \+ trie_gen(States, Pattern, _), !.

% Fails if the sandbox refuses the goal, if it needs a predicate that we are to supply, or if it
% neither searches nor crashes.
sampled_run(Caller, Goal, Author) :-
    build([stopping_at_halt, noting_lines], Module),
    without_halt(Goal, Runnable),
    catch(must_be_safe(Module:Runnable), refused(_), fail),
    wrap_for_samples(Module),
    take_samples(run(Module:Runnable, Ending, _)),
    \+ ( Ending = undefined(Predicate), may_supply(Predicate, []) ),
    ( Caller == student, Ending = done(_) -> note_loop_calls ; true ),
    ( always_crashes(Module:Runnable, Ending) -> Author = student ; Author = Caller ),
    indicator(Goal, Called),
    (   successors([Successor|_]), \+ has_made_up_a_start(Goal, Successor)
    ->  forall(sampled_predicate(Each), note_run(Each))
    ;   Ending = undefined(_)
    ->  note_run(Called)
    ;   Ending = error(_), Author == student
    ).

% An argument that we left open may be the start, and a helper may then pass for the successor.
has_made_up_a_start(Goal, successor(Moves, In, _, _)) :-
    \+ ground(Goal),
    is_a_head(Goal),
    \+ does(Goal, changes, _),          % its loop may find the start in the database
    sampled_call(Moves, 1, First),
    arg(In, First, Start),
    \+ ( sampled_call(Loop, 1, Call), holds(Call, Start), is_loop(Loop), Loop \== Moves,
         reaches(Loop, Moves) ).

is_a_head(Goal) :- indicator(Goal, Predicate), rule_of(Predicate, Head, _), Head =@= Goal, !.

% Nothing could have prepared for the call, and it raises the same error on the same line when the
% arguments that we left open are given. So the error does not come of a missing input.
always_crashes(Module:Goal, error(Message)) :-
    indicator(Goal, Predicate),
    \+ calls(_, Predicate),
    \+ ( uses(Goal, Stored), ( fills(_, Stored) ; memberchk(Stored, [b_getval/2, nb_getval/2]) ) ),
    is_a_head(Goal),
    place_of_error(Place),
    copy_term(Goal, Given),
    numbervars(Given, 0, _),
    run(Module:Given, error(Message), _),
    place_of_error(Place).

note_loop_calls :-
    forall(( sampled_predicate(Loop), is_loop(Loop), sampled_call(Loop, Number, Call) ),
           (   sampled_answer(Loop, Number, _)
           ->  assertz(loop_call(Call, answered))
           ;   assertz(loop_call(Call, failed))
           )).

without_halt(Goal, Runnable) :- replaced([halt-true, halt(0)-true], Goal, Runnable).

run(Goal, Ending, Printed) :-
    start_run([[], []], none, none, none, [0, false, 0]),
    inference_limit(Limit),
    run_limited(ignore(catch(\+ \+ Goal, halted, true)), Limit, [], Ending, Printed).

recorded_run(Author, Goal, [Number, Author, Costs, Report]) :-
    proposed_successor(Successor),
    most_cost_rules(Most),
    ( limit(Most, cost_rule(Successor, Costs)) ; Costs = none ),
    once(( heuristic(Successor, Heuristic), \+ gives_costs(Heuristic, Costs) ; Heuristic = none )),
    Roles = roles(Successor, Heuristic, Costs),
    record(Goal, Roles, as_written, States, Report),
    findall(Role,
            ( replaceable(Successor, Role) ; member(Role, [Heuristic, Costs]), Role \== none ),
            Proposal),
    predicate_property(proposal(_, _), number_of_clauses(Number)),
    forall(( Heuristic = heuristic(Predicate, In, Out), sampled_call(Predicate, 1, Call) ),
           assertz(heuristic_call(Number, Call, In, Out))),
    assertz(proposal(Number, Proposal)),
    assertz(recorded_as(Number, Goal, Roles)),
    assertz(seen_states(States)).

record(Goal, roles(Successor, Heuristic, Costs), Variant, States, Report) :-
    Report = [Ending, Place, Printed, Events],
    build([stopping_at_halt, noting_lines], Module),
    wrap_for_expansions(Module, Successor, Heuristic, Variant),
    wrap_for_costs(Module, Costs, Asked),
    without_halt(Goal, Runnable),
    Run = ( run(Module:Runnable, Ending, Printed), place_of_error(Place) ),
    record_expansions(Run, Module, Successor, States, Recorded),
    with_costs(Module, Costs, Asked, States, Recorded, Events).

proposed_successor(Successor) :-
    successors(Successors),
    most_successors(Most),
    limit(Most, member(Successor, Successors)).
proposed_successor(none) :- successors([]).

% A successor that is given more than a state, such as those visited, does part of the search's job.
replaceable(Successor, successor((Head :- pyswip_student_hooks:Hook))) :-
    Successor = successor(Name/Arity, In, Out, Gives),
    varies_only_in(Name/Arity, In),
    functor(Head, Name, Arity),
    arg(In, Head, From),
    arg(Out, Head, To),
    once(sampled_answer(Name/Arity, _, Answer)),
    ( cost_argument(Successor, Answer, Place) -> arg(Place, Head, Cost) ; true ),
    sampled_call(Name/Arity, 1, First),
    Head =.. [_|Arguments],
    First =.. [_|Given],
    maplist(name_move_by(To, Cost), Given, Arguments),
    (   Gives == one
    ->  Hook = watched_move(From, To, Cost)
    ;   Hook = watched_moves(From, item(Node, _, Node), To)
    ).
replaceable(successor(Name/3, In, 3, one), applier(Name)) :- \+ varies_only_in(Name/3, In).

% Any other output names the move. Ours go by the nodes that they lead to.
name_move_by(To, Cost, Given, Argument) :-
    ( var(Given), Argument \== Cost -> Argument = To ; true ).
