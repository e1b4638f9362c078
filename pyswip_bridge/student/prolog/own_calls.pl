% Proposes the calls with which a submission's author would run it.
:- module(pyswip_student_own_calls, [demonstration/3, forget_calls/0, note_run/1]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(build).
:- use_module(reading).
:- use_module(source).

:- dynamic has_run/1.           % Name/Arity

%!  forget_calls is det.
forget_calls :- retractall(has_run(_)).

%!  note_run(+Predicate) is det.
%   It has run in a demonstration, and needs no further one.
note_run(Predicate) :- assertz(has_run(Predicate)).

%!  demonstration(+Text, -Caller, -Goal) is nondet.
%   Caller is `student` if the submission, whose files hold Text, makes or offers the call as it
%   stands, and `us` if we made it up. Its directives come first. What they do not run is then run
%   in whatever way it can be.
demonstration(_, student, Goal) :-
    ( source((:- Directive), in(_, _)) ; source((?- Directive), in(_, _)) ),
    nonvar(Directive),
    \+ is_setting(Directive),
    (   memberchk(Directive, [initialization(Goal), initialization(Goal, _)])
    ->  true
    ;   Goal = Directive
    ),
    may_search(Goal).
demonstration(_, Caller, Goal) :-
    possible_call(Caller, Goal),
    is_yet_to_run(Goal).
demonstration(Text, us, Goal) :-        % a comment may be out of date
    findall(Query, distinct(Query, ( shown_query(Text, Query), is_yet_to_run(Query) )), Queries),
    member(Goal, Queries).              % all of them, as each may ask for another method
demonstration(_, us, Head) :-           % as in solve(Path, Cost), or go(depth) and go(breadth)
    is_outermost(Predicate),
    Predicate \= _/0,
    \+ has_run(Predicate),
    \+ is_recursive(Predicate),
    distinct(Head, ( rule_of(Predicate, Head, Body), may_search(Body) )).

is_yet_to_run(Goal) :- indicator(Goal, Predicate), \+ has_run(Predicate), may_search(Goal).

possible_call(student, Name) :- is_outermost(Name/0).
possible_call(us, Name) :- own(Name/0).  % its caller may have had to prepare for it
possible_call(us, Goal) :-              % a call in a menu, which cannot run without a keyboard
    rule_of(_/0, _, Body),
    subgoal(Body, Goal),
    is_own(Goal),
    compound(Goal),
    arg(1, Goal, Start), ground(Start).
possible_call(us, Goal) :-
    is_outermost(Name/Arity),
    \+ looks_up_the_start(Name/Arity),
    functor(Goal, Name, Arity),
    Goal =.. [_|Arguments],
    own_ends(Arguments).

is_outermost(Predicate) :-
    own(Predicate),
    \+ ( calls(Caller, Predicate), Caller \== Predicate, Caller \= _/0 ),
    \+ ( Predicate = _/0, calls(_, Predicate) ).

own_ends([Start|_]) :- stated(start, Start).
own_ends([Start, Goal|_]) :- stated(start, Start), stated(goal, Goal).

looks_up_the_start(Predicate) :-
    ( Caller = Predicate ; reaches(Predicate, Caller) ),
    calls(Caller, Name/1),
    usual_name(start, Name),
    \+ is_loop(Caller).                 % which may follow its parents back to the start

stated(Role, State) :-
    usual_name(Role, Name),
    clause_of(Name/1, Fact, true),
    ground(Fact),
    !,
    arg(1, Fact, State).

may_search(Goal) :- uses(Goal, Predicate), is_loop(Predicate), !.
