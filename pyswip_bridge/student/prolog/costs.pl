% Costs that a submission keeps apart from its moves, as in cost(From, To, Cost) or cost(To, Cost).
% A cost rule is cost(Call, From, To, Cost), or `none`. It is only a proposal: own_runs.py sees
% whether the search adds those figures up.
:- module(pyswip_student_costs, [cost_rule/2, wrap_for_costs/3, with_costs/6]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2, permutation/2]).
:- use_module(limits).
:- use_module(reading).
:- use_module(roles).
:- use_module(samples).

%!  cost_rule(+Successor, -Rule) is nondet.
%   The successor gives no costs, and Rule was seen to give a number for one of its moves.
%   What ever gives 0 is more likely an estimate.
cost_rule(Successor, Rule) :-
    Successor = successor(Moves, _, _, _),
    \+ ( sampled_answer(Moves, _, Answer), cost_argument(Successor, Answer, _) ),
    Rule = cost(Call, From, To, Cost),
    sampled_predicate(Name/Arity),
    Name/Arity \== Moves,
    \+ reaches(Name/Arity, Moves),
    memberchk(Arity-Arguments, [2-[To, Cost], 3-[From, To, Cost]]),
    permutation(Arguments, InSomeOrder),
    Call =.. [Name|InSomeOrder],
    forall(sampled_answer(Name/Arity, _, Call), ( number(Cost), Cost > 0 )),
    \+ \+ ( sampled_move(Successor, From, To), sampled_answer(Name/Arity, _, Call) ),
    \+ ( does(Call, Effect, _), memberchk(Effect, [changes, varies]) ).

sampled_move(Successor, From, To) :-
    Successor = successor(Moves, In, _, _),
    sampled_answer(Moves, _, Answer),
    arg(In, Answer, From),
    move_of(Successor, Answer, To, _).

%!  wrap_for_costs(+Module, +Rule, -Asked) is det.
%   Asked is a trie, which gets each To-From that the submission asks about outside its successor.
wrap_for_costs(_, none, _).
wrap_for_costs(Module, Rule, Asked) :-
    Rule = cost(Call, _, _, _),
    indicator(Call, Predicate),
    trie_new(Asked),
    wrap(Module, Predicate, pyswip_student_costs:asking(Rule, Asked)).

:- public asking/4.

asking(Rule, Asked, Goal, Wrapped) :-
    call(Wrapped),
    copy_term(Rule, cost(Goal, From, To, _)),
    (   b_getval('$open_calls', Calls), Calls \= [successor-_|_], ground(To)
    ->  ignore(trie_insert(Asked, To-From, true))
    ;   true
    ).

%!  with_costs(+Module, +Rule, +Asked, +States, +Events, -Costed) is det.
%   Costed are the Events of expansions.pl, in which each move has the cost that Rule gives it.
%   A move that has none, or several, is left out. There is a further event, asked_cost(From, To),
%   for each move that the submission itself asked about.
with_costs(_, none, _, _, Events, Events) :- !.
with_costs(Module, Rule, Asked, Numbers, Events, Costed) :-
    findall(Number-State, trie_gen(Numbers, State, Number), Pairs),
    list_to_assoc(Pairs, States),
    nb_setval('$open_calls', [successor-0]),
    Costing = ( member(Event, Events), costed(Event, Module, Rule, Asked, States, New) ),
    EnoughForEveryMove = 5 000 000,
    run_limited(findall(New, Costing, All), EnoughForEveryMove, All, Ending, _),
    ( Ending = done(Costed) -> true ; Costed = [] ).

costed(moved(One, Other, _), Module, Rule, Asked, States, Event) =>
    copy_term(Rule, cost(Call, From, To, Cost)),
    get_assoc(One, States, From),
    get_assoc(Other, States, To),
    setof(Cost, Module:Call, Costs),
    Costs = [Cost],
    number(Cost), Cost > 0,
    (   Event = moved(One, Other, Cost)
    ;   once(trie_gen(Asked, To-From, _)), Event = asked_cost(One, Other)
    ).
costed(Event, _, _, _, _, Same) => Same = Event.
