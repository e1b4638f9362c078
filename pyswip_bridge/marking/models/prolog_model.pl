% A student's step and goal test as the rules of a walk. The sandbox has cleared them both.
% Whatever goes wrong is thrown as model_fault(State, Fault), and prolog_model.py puts it in words.
:- module(pyswip_bridge_prolog_model, [goal/2, move/4]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../../readers/prolog/inference_limit', [once_within/3]).

% The moves of one state take far fewer inferences than this, unless they never end.
inference_limit(5000000).

%!  move(+Step, +State, -Next, -Cost) is nondet.
move(Step, State, Next, Cost) :-
    copy_term(Step, step(State, Next, Cost, Goal)),
    limited(State, findall(Next-Cost, Goal, Moves)),
    member(Next-Cost, Moves),
    (   \+ ground(Next) -> throw(model_fault(State, unbound(Next)))
    ;   number(Cost), Cost >= 0, Cost < inf -> true
    ;   throw(model_fault(State, cost(Cost)))
    ).

%!  goal(+Test, +State) is semidet.
goal(Test, State) :-
    copy_term(Test, test(State, Goal)),
    limited(State, Goal).

% Calls the goal once, with its printing hidden.
limited(State, Goal) :-
    inference_limit(Limit),
    catch(with_output_to(string(_), once_within(Goal, Limit, How)),
          error(What, Where),
          raised(State, error(What, Where))),
    (   How == inference_limit_exceeded -> throw(model_fault(State, endless)) ; true ).

raised(State, error(resource_error(_), _)) :- !, throw(model_fault(State, endless)).
raised(State, _) :- throw(model_fault(State, raised)).
