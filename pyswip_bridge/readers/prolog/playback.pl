% Plays a path back to the file's own search, and looks out for moves that we did not read.
:- module(reader_playback, [cost_played_back/5, missed_move/4, played_back/4]).
:- set_module(base(system)).

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- use_module(answers, [answers/3]).
:- use_module(branches, [grows_backwards/1]).
:- use_module(calls, [in_program/2, indicator/2, marked/1, note_marks/1]).
:- use_module(ends, [ends_on_a_move/2]).
:- use_module(inference_limit, [once_within/3]).
:- use_module(interpreter, [prepare_interpreter/1, run/2, run_unheld/1]).
:- use_module(search_call, [loop_call/3, search_call/5]).
:- use_module(searches, [reading/2]).
:- use_module(transitions, [collected_move/4, frame/3]).

:- dynamic collecting/3.        % Template-Goal of a findall/3 or its like, State, Next
:- dynamic state_in/2.          % a call of a search that has no such collection, its State
:- dynamic step_as_read/2.      % State, Next

%!  played_back(+Driver, +Path, +WhoseGoal, -Verdict) is det.
%   Verdict is `accepted` if the search succeeds with its moves held to the path, `rejected` if it
%   does not, or raised(Message). WhoseGoal is `file`, `user` or `nobody`. A search need only get to
%   the end of the path if that is nobody's goal, or is the user's and it cannot be sent there.
played_back(Driver, Path, WhoseGoal, Verdict) :-
    take_up(Driver, Reading),
    length(Path, States),
    playback_inferences(States, Most),
    Errors = errors([], none_failed),
    (   trial(accepts(Reading, Path, WhoseGoal, Errors, _), Most)
    ->  Verdict = accepted
    ;   Errors = errors([Error], none_failed)
    ->  pyswip_bridge:error_message(Error, Message), Verdict = raised(Message)
    ;   Verdict = rejected
    ).

%!  cost_played_back(+Driver, +Path, +Cost, +WhoseGoal, -Verdict) is det.
%   Verdict is `same` if the search, held to the path, can give Cost among its results, `another`
%   if it gives only some other sum, and `none` if it gives no sum. Two arcs may join the same
%   states, so its later solutions count too.
cost_played_back(Driver, Path, Cost, WhoseGoal, Verdict) :-
    take_up(Driver, Reading),
    length(Path, States),
    playback_inferences(States, Most),
    Accepts = accepts(Reading, Path, WhoseGoal, errors([], none_failed), Results),
    Gives = figure_among(Results, Path, Figure),
    (   \+ trial(( once(Accepts), Gives, \+ may_be_a_count(Figure, States) ), Most)
    ->  Verdict = none
    ;   trial(( Accepts, Gives, is_nearly(Figure, Cost) ), Most)
    ->  Verdict = same
    ;   Verdict = another
    ).

% A result may be a number, or a pair such as Cost-Path.
figure_among(Results, Path, Figure) :-
    member(Result, Results),
    (   number(Result) -> Figure = Result
    ;   compound(Result), Result \= [_|_], \+ memberchk(Result, Path), arg(_, Result, Figure)
    ),
    number(Figure).

% Floats that are added up in another order differ in their last digits.
is_nearly(One, Other) :- abs(One - Other) =< 1.0e-9 * abs(Other).

% Of the path's moves or states, or of those that the search expanded on the way.
may_be_a_count(Figure, States) :- integer(Figure), Figure >= States - 1, Figure =< States.

% A search may deepen step by step, and look through its whole path at each move.
playback_inferences(States, Most) :- Most is 100000 * States + 1000 * States^2.

% Whatever the goal prints or asserts is thrown away. It fails if it takes too long.
trial(Goal, Most) :-
    Limited = once_within(( forget_earlier_runs, Goal ), Most, How),
    with_output_to(string(_), snapshot(Limited)),
    How \== inference_limit_exceeded.

% A directive may have run the search already, and left its visited states behind.
forget_earlier_runs :-
    forall(( marked(Name/Arity), functor(Head, Name, Arity), in_program(Head, Found),
             nth_clause(Found, _, Clause), \+ clause_property(Clause, file(_)) ),
           erase(Clause)).

take_up(Driver, Reading) :-
    reading(Driver, Reading),
    Reading = reading(Branches, frame(Call, State, _), _, _),
    note_marks(Driver),
    prepare_interpreter(Driver),
    retractall(collecting(_, _, _)),
    retractall(state_in(_, _)),
    forall(collected_move(Branches, Written, From, To), assertz(collecting(Written, From, To))),
    (   collecting(_, _, _) -> true ; assertz(state_in(Call, State)) ).

% Results are what the search gives back, and what its caller works out from that.
accepts(Reading, Path, WhoseGoal, Errors, Results) :-
    Reading = reading(_, Frame, Step, Goals),
    Frame = frame(Any, _, _),
    (   indicator(Any, Driver), grows_backwards(Driver) -> reverse(Path, Held) ; Held = Path ),
    Held = [First|Later],
    last(Held, Last),
    (   ends_on_a_move(Frame, Step) -> LastMove = unseen ; LastMove = seen ),
    aim(WhoseGoal, Goals, Last, Aim),
    length(Later, Moves),
    (   search_call(Frame, First, Moves, Call, Checks)
    ;   Errors = errors([_], none_failed),      % it needs a bound that only its caller can give
        loop_call(Frame, First, Call),
        Checks = []
    ),
    term_variables(Call-Checks, Results),
    Referee = held(Held, progress(Held, not_there), LastMove, Aim),
    catch(held_run(Referee, Call, Checks, Errors), Ball, caught(Ball, Errors)).

held_run(Referee, Call, Checks, _) :-
    Referee = held(Path, Progress, _, Aim),
    (   Path = [_] -> arrive(Progress, Aim) ; true ),
    run(Referee, Call),
    Progress = progress(_, there),
    maplist(run_unheld, Checks).
held_run(_, _, _, Errors) :- nb_setarg(2, Errors, some_failed), fail.

caught(arrived, _) :- !.
caught(error(What, Where), Errors) :- !, nb_setarg(1, Errors, [error(What, Where)]), fail.
caught(Ball, _) :- throw(Ball).

aim(file, Goals, Last, succeed) :- ignore(aim_at(Goals, Last)).
aim(user, Goals, Last, Aim) :- ( aim_at(Goals, Last) -> Aim = succeed ; Aim = arrive ).
aim(nobody, _, _, arrive).

% Binds the targets that the search is given, so that its goal test holds of the state.
aim_at(goals(Tested, Test, Targets, _), State) :-
    Tested = State,
    ( Targets = [State] ; true ),
    answers(Test, 1, [Test]),
    !.

% The referee of a playback. Progress holds the states that lie ahead, and whether the search
% has been to the last of them.
held(_, Progress, _, Aim, enter(Call)) :-
    state_in(_, _),
    !,
    state_in(Call, State),
    Progress = progress([State|Ahead], _),
    setarg(1, Progress, Ahead),
    (   Ahead == [] -> arrive(Progress, Aim) ; true ).
held(_, Progress, LastMove, Aim, leave) :-
    state_in(_, _),
    !,
    ( Progress = progress([], _) ; Progress = progress([_], _), LastMove == unseen ),
    !,
    arrive(Progress, Aim).
held(Path, Progress, _, Aim, collect(Written)) :-
    \+ \+ collecting(Written, _, _),
    !,
    \+ \+ ( collecting(Written, State, Next),
            append(_, [State, Next|Ahead], Path),
            ( Ahead == [] -> arrive(Progress, Aim) ; true ) ).
held(_, _, _, _, _).

arrive(_, arrive) :- throw(arrived).
arrive(Progress, succeed) :- nb_setarg(2, Progress, there).

%!  missed_move(+Driver, +Start, +Step, -Move) is semidet.
%   Left to itself for a short while, the search makes Move, as [State, Next], and the Step,
%   as step(State, Next, Body), does not.
missed_move(Driver, Start, step(State, Next, Body), Move) :-
    \+ grows_backwards(Driver),
    take_up(Driver, reading(_, Frame, _, Goals)),
    retractall(step_as_read(_, _)),
    in_program(Body, Found),
    assertz(( step_as_read(State, Next) :- Found )),
    (   Goals = goals(_, _, Targets, _) -> maplist(=(nowhere), Targets) ; true ),
    free_run(Moves, Inferences),
    Search = ( search_call(Frame, Start, Moves, Call, _), run(watched(trail([])), Call), fail ),
    trial(catch(catch(Search, missed(Move), true), error(_, _), fail), Inferences).

% How deep and how long a free run goes: enough for the whole of a usual puzzle.
free_run(20, 100000).

% The referee of a free run. A search may also back up to a state on its trail.
watched(Trail, enter(Call)) :-
    copy_term(Call, Copy),
    state_in(Copy, State),
    !,
    Trail = trail(Earlier),
    (   Earlier = [Last|_], \+ memberchk(State, Earlier) -> require_move(Last, State) ; true ),
    setarg(1, Trail, [State|Earlier]).
watched(_, collect(Written)) :-
    !,
    forall(collecting(Written, State, Next), require_move(State, Next)).
watched(_, _).

require_move(State, Next) :-
    (   ground(State-Next), \+ ( step_as_read(State, Found), Found == Next )
    ->  throw(missed([State, Next]))
    ;   true
    ).
