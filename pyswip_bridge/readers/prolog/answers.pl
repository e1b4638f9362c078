% Runs a goal of the program for a short while.
:- module(reader_answers, [answers/3, answers/4, outcome/2]).
:- set_module(base(system)).

:- use_module(calls, [runnable/2]).
:- use_module(inference_limit, [once_within/3]).

%!  answers(+Goal, +Most, -Answers) is semidet.
%   Its first answers, with its printing hidden. Fails if it raises an error or takes too long.
answers(Goal, Most, Answers) :- answers(Goal, Goal, Most, Answers).

answers(Template, Goal, Most, Answers) :-
    inference_limit(Inferences),
    Limited = once_within(findnsols(Most, Template, Found, Answers), Inferences, How),
    catch(( runnable(Goal, Found), with_output_to(string(_), Limited) ), error(_, _), fail),
    How \== inference_limit_exceeded.

inference_limit(100000).        % far more than one state's moves take, and yet a mere moment

%!  outcome(?Goal, ?Outcome) is semidet.
%   Outcome is `true`, with the goal bound to its first answer, or `false`.
outcome(Goal, Outcome) :-
    answers(Goal, 1, Answers),
    (   Answers = [Goal] -> Outcome = true ; Outcome = false ).
