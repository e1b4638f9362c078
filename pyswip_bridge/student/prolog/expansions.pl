% Records a run of a submission on its own problem, once its successor is known: which states it
% expands, within which calls, and the lists of states that those calls end with.
:- module(pyswip_student_expansions, [wrap_for_expansions/4, record_expansions/5, is_state/2]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [member/2, nextto/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(limits).
:- use_module(reading).
:- use_module(roles).
:- use_module(samples).

most_expansions(3000).          % a breadth-first search of the 8-puzzle, a dozen moves deep
most_disturbed(300).            % expansions; methods part ways within the first few
most_lists(10).                 % of one answer: a queue holds many paths, and the first one counts

:- meta_predicate record_expansions(0, +, +, -, -).

%!  wrap_for_expansions(+Module, +Successor, +Heuristic, +Variant) is det.
%   Successor may be `none`, for a run that crashes before it moves, and so may Heuristic.
%   Variant is `as_written`, or disturbed(Call, Seed, HighestEstimate, ShortCuts, DelaysTheGoal):
%   from the call of that number on, the run is changed as disturbance.py describes. With
%   held(Path), the successor gives only the moves of that path. With ending(Call, Text), from that
%   call on it gives none from the state that is written so.
wrap_for_expansions(Module, Successor, Heuristic, Variant) :-
    (   Successor = successor(Moves, _, _, _)
    ->  wrap(Module, Moves, pyswip_student_expansions:expanding(Successor, Variant)),
        forall(( own(Caller), Caller \== Moves, once(reaches(Caller, Moves)) ),
               wrap(Module, Caller, pyswip_student_expansions:calling))
    ;   forall(( own(Caller), has_rules(Caller) ),
               wrap(Module, Caller, pyswip_student_expansions:calling))
    ),
    (   Heuristic = heuristic(Predicate, In, Out)
    ->  wrap(Module, Predicate, pyswip_student_expansions:estimating(In, Out, Variant))
    ;   true
    ).

%!  record_expansions(:Run, +Module, +Successor, -Numbers, -Events) is det.
%   Numbers is a trie of the states. In an event, a state or a call is known by its number:
%     - called(Call, Caller, Predicate), where Caller is 0 at the top;
%     - expanded(Call, State, Printed), with the count of characters printed by then;
%     - moved(State, Next, Cost), estimated(Call, State, H);
%     - named(State, Next, Name): what else the successor says of that move, as text;
%     - gave(Call, Lists): the lists of states, and moves(Names), in its first answer;
%     - held(Call, Lists): those in all the arguments of a loop, as it came to its end;
%     - figures(Numbers): those among which the cost of such a list may be;
%     - recurred(Call): its predicate was called again within it;
%     - raised(Call): an error passed through it;
%     - state(State, Text).
record_expansions(Run, Module, Successor, Numbers, Events) :-
    trie_new(Numbers),
    trie_new(Noted),
    nb_setval('$recording', recording(Numbers, Noted, 0, 0, 0, 0)),
    nb_setval('$open_calls', []),
    nb_setval('$expanded_here', expanded(nothing)),
    once(Run),
    findall(Event, ( recorded(expansion, Event, Record), erase(Record) ), Recorded),
    findall(Move, move_not_taken(Module, Successor, Recorded, Move), Moves),
    forall(recorded(expansion, _, Record), erase(Record)),
    findall(Event,
            (   member(Event, Recorded)
            ;   member(Event, Moves)
            ;   trie_gen(Numbers, State, Number), format(string(Text), "~w", [State]),
                Event = state(Number, Text)
            ),
            Events).

%!  is_state(+Numbers, @Term) is semidet.
is_state(Numbers, Term) :- ground(Term), trie_lookup(Numbers, Term, _).

:- public calling/2, expanding/4, estimating/5.

calling(Goal, Wrapped) :-
    b_getval('$expanded_here', Outer),
    b_setval('$expanded_here', expanded(nothing)),
    noting_call(Goal, Wrapped),
    b_setval('$expanded_here', Outer).

noting_call(Goal, Wrapped) :-
    indicator(Goal, Predicate),
    b_getval('$open_calls', Open),
    (   memberchk(Predicate-Call, Open)
    ->  note_once(recurred(Call)),
        call(Wrapped),
        note_lists(held, Call, Goal)
    ;   next_count(calls, Call),
        innermost_call(Caller),
        note(called(Call, Caller, Predicate)),
        Goal =.. [_|Arguments],
        exclude(ground, Arguments, Outputs),
        b_setval('$open_calls', [Predicate-Call|Open]),
        catch(Wrapped, error(Error, Context), ( note(raised(Call)), throw(error(Error, Context)) )),
        b_setval('$open_calls', Open),
        Answer =.. [outputs|Outputs],
        note_lists(gave, Call, Answer)
    ).

% Asking whether one given state follows another is no expansion, and nor is the successor's own
% recursion.
expanding(Successor, Variant, Goal, Wrapped) :-
    Successor = successor(_, In, Out, _),
    arg(In, Goal, State),
    arg(Out, Goal, Open),
    b_getval('$open_calls', Calls),
    (   ground(State), \+ ground(Open), Calls \= [successor-_|_]
    ->  innermost_call(Call),
        number_of(State, From),
        note_expansion(Variant, Call, From),
        \+ is_made_an_end(Variant, State),
        b_setval('$open_calls', [successor-Call|Calls]),
        in_order(Variant, Goal, ( Wrapped ; short_cut(Variant, Successor, Goal) )),
        ( Variant = held(Path) -> nextto(State, Open, Path) ; true ),
        b_setval('$open_calls', Calls),
        forall(move(Successor, From, Goal, Move), note_once(Move)),
        forall(name_of_move(Successor, Goal, Next, Name), note_name(From, Next, Name))
    ;   call(Wrapped)
    ).

% One call of a loop may ask about its state again and again, as for each direction in turn.
note_expansion(Variant, Call, From) :-
    next_count(expansions, Count),
    ( is_past_the_limit(Variant, Count) -> throw(watched(expansions)) ; true ),
    b_getval('$expanded_here', Latest),
    (   Latest = expanded(From)
    ->  true
    ;   nb_setarg(1, Latest, From),
        current_output(Output),
        character_count(Output, Printed),
        note(expanded(Call, From, Printed))
    ).

is_past_the_limit(Variant, _) :-
    is_disturbed(Variant),
    !,
    next_count(disturbed, Count), most_disturbed(Most), Count > Most.
is_past_the_limit(_, Count) :- most_expansions(Most), Count > Most.

is_disturbed(disturbed(First, _, _, _, _)) :- has_come_to_call(First).

is_made_an_end(ending(First, Text), State) :-
    has_come_to_call(First),
    format(string(Written), "~w", [State]),
    atom_string(Text, Written).

has_come_to_call(Number) :-
    nb_getval('$recording', recording(_, _, Calls, _, _, _)),
    Calls >= Number.

in_order(Variant, Goal, Wrapped), is_disturbed(Variant) =>
    findall(Key-Goal, ( call(Wrapped), chance(Variant, Goal, Key) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Answers),
    member(Goal, Answers).
in_order(_, _, Wrapped) => call(Wrapped).

% Goal gets an answer that the successor gave for another state.
short_cut(Variant, successor(Predicate, In, Out, one), Goal) :-
    is_disturbed(Variant),
    Variant = disturbed(_, _, _, Count, _), Count > 0,
    arg(In, Goal, State),
    findall(Key-Answer,
            ( sampled_answer(Predicate, _, Answer), arg(Out, Answer, Next),
              once(( sampled_call(Predicate, _, Call), arg(In, Call, Asked), Asked == Next )),
              setarg(In, Answer, State), chance(Variant, State-Next, Key) ),
            Pairs),
    sort(1, @<, Pairs, Sorted),
    limit(Count, member(_-Goal, Sorted)).

% A number that depends only on the seed and the term, so that a state keeps its moves' order.
chance(disturbed(_, Seed, _, _, _), Term, Number) :-
    variant_sha1(Seed-Term, Digest),
    term_hash(Digest, Number).

note_name(From, Next, Name) :-
    nb_getval('$recording', recording(_, Noted, _, _, _, _)),
    ignore(trie_insert(Noted, name(Name), true)),
    number_of(Next, To),
    format(string(Text), "~q", [Name]),
    note_once(named(From, To, Text)).

estimating(In, Out, Variant, Goal, Wrapped) :-
    arg(In, Goal, State),
    arg(Out, Goal, H),
    estimate(Variant, State, H, Wrapped),
    (   nb_getval('$recording', recording(Numbers, _, _, _, _, _)),
        number(H),
        ( is_state(Numbers, State) ; \+ trie_gen(Numbers, _, _), ground(State) )
    ->  innermost_call(Call), number_of(State, Number), note_once(estimated(Call, Number, H))
    ;   true
    ).

% A search may know its goal by an estimate of 0, so most runs keep that.
estimate(Variant, State, H, Wrapped), is_disturbed(Variant), ground(State), var(H) =>
    findall(H, once(Wrapped), [Own]),
    Variant = disturbed(_, _, Highest, _, DelaysTheGoal),
    (   Own =:= 0, DelaysTheGoal == false
    ->  H = 0
    ;   chance(Variant, State, Number), H is 1 + Number mod Highest
    ).
estimate(_, _, _, Wrapped) => call(Wrapped).

move(Successor, From, Answer, moved(From, To, Cost)) :-
    move_of(Successor, Answer, Next, Cost),
    number_of(Next, To).

% A depth-first search asks for a second move only if the first leads nowhere. To tell its method
% we need the others too, so the successor is asked again, unless it takes more than a state.
move_not_taken(Module, Successor, Events, Move) :-
    Successor = successor(Predicate, In, _, _),
    sampled_call(Predicate, 1, First),
    varies_only_in(Predicate, In),
    nb_getval('$recording', recording(Numbers, _, _, _, _, _)),
    findall(From, member(expanded(_, From, _), Events), All),
    sort(All, Expanded),
    findall(From-State, ( trie_gen(Numbers, State, From), memberchk(From, Expanded) ), States),
    nb_setval('$open_calls', [successor-0]),
    Asking = ( member(From-State, States), answer_for(Module:First, In, State),
               move(Successor, From, First, Each) ),
    EnoughForEveryState = 1 000 000,
    run_limited(findall(Each, Asking, Moves), EnoughForEveryState, Moves, done(_), _),
    member(Move, Moves).

answer_for(Module:Call, In, State) :- setarg(In, Call, State), call(Module:Call).

% Only the first answer of a call is noted.
note_lists(Kind, Call, Term) :-
    nb_getval('$recording', recording(Numbers, Noted, _, _, _, _)),
    (   trie_insert(Noted, ended(Kind, Call), true), acyclic_term(Term)
    ->  most_lists(Most),
        findall(List,
                (   limit(Most, list_of_states(Numbers, Term, List))
                ;   limit(Most, list_of_moves(Noted, Term, List))
                ),
                Lists),
        Event =.. [Kind, Call, Lists],
        note(Event),
        findall(Figure, figure_in(Numbers, Term, Figure), Figures),
        note(figures(Figures))
    ;   true
    ).

% Of a queue, only the first item counts.
figure_in(Numbers, Term, _), is_state(Numbers, Term) => fail.
figure_in(_, Term, Figure), number(Term) => Figure = Term.
figure_in(Numbers, [First|_], Figure) => figure_in(Numbers, First, Figure).
figure_in(Numbers, Term, Figure) =>
    compound(Term), arg(_, Term, Part), figure_in(Numbers, Part, Figure).

% Each item of the list is a state, or holds one, as State-Action does.
list_of_states(Numbers, Term, States) :-
    compound(Term),
    (   is_list(Term)
    ->  (   maplist(first_state_in(Numbers), Term, States)
        ;   member(Item, Term), \+ is_state(Numbers, Item), list_of_states(Numbers, Item, States)
        )
    ;   arg(_, Term, Part), list_of_states(Numbers, Part, States)
    ).

list_of_moves(Noted, Term, moves(Names)) :-
    compound(Term),
    (   is_list(Term)
    ->  maplist(first_name_in(Noted), Term, Names)
    ;   arg(_, Term, Part), list_of_moves(Noted, Part, moves(Names))
    ).

first_name_in(Noted, Item, Text) :-
    sub_term(Name, Item),
    ground(Name), trie_lookup(Noted, name(Name), _),
    !,
    format(string(Text), "~q", [Name]).

first_state_in(Numbers, Item, Number) :-
    sub_term(Part, Item),
    is_state(Numbers, Part),
    !,
    trie_lookup(Numbers, Part, Number).

innermost_call(Call) :- b_getval('$open_calls', Open), ( Open = [_-Call|_] -> true ; Call = 0 ).

number_of(State, Number) :-
    nb_getval('$recording', recording(Numbers, _, _, _, _, _)),
    (   trie_lookup(Numbers, State, Found)
    ->  Number = Found
    ;   next_count(states, Number), trie_insert(Numbers, State, Number)
    ).

next_count(What, Count) :-
    memberchk(What-Place, [calls-3, expansions-4, states-5, disturbed-6]),
    nb_getval('$recording', Recording),
    arg(Place, Recording, Before),
    Count is Before + 1,
    nb_setarg(Place, Recording, Count).

note(Event) :- recordz(expansion, Event).

note_once(Event) :-
    nb_getval('$recording', recording(_, Noted, _, _, _, _)),
    ( trie_insert(Noted, Event, true) -> note(Event) ; true ).
