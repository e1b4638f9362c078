% Finds where a recursive predicate holds its state, and which term is the next one.
%
% In site(Head, Places, State, Next, Goals, Memory, Onward), Places are the head's arguments that
% hold State, Goals lead from it to Next, Memory holds what the search knows besides, and Onward is
% what it hands on.

%!  sites(+Turns, -Sites) is semidet.
%   Fails if the predicate is no search, but only walks a list or counts.
sites(Turns, Sites) :-
    member(Turn, Turns),
    checked(Turn, Place, _, _),
    !,
    maplist(recursive_site([Place]), Turns, Sites).
sites(Turns, Sites) :-
    findall(Site, ( member(Turn, Turns), collecting_site(Turn, Site) ), Sites),
    Sites \== [],
    !.
sites(Turns, Sites) :-
    setof(Place, Turn^( member(Turn, Turns), changed(Turn, Place) ), Places),
    !,
    maplist(recursive_site(Places), Turns, Sites).
sites(Turns, Sites) :-          % each clause is a move of its own, and says so
    Turns = [turn(Head, _, _), _, _|_],
    forall(member(turn(_, _, Goals), Turns),
           ( last(Goals, '$recursion'), member(Goal, Goals), only_prints(Goal) )),
    findall(Place, ( argument_of(Head, Place, _), \+ is_passed_on(Turns, Place) ), Places),
    maplist(recursive_site(Places), Turns, Sites).

% A search that checks for cycles shows by that check which term is the state.
checked(turn(Head, Call, Goals), Place, State, Next) :-
    member(Check, Goals),
    cycle_check(Check, Checked, Visited),
    shares_variables(Visited, Head),
    aligned_at(Place, Head, Call, State, Next),
    ( Checked == Next ; Checked == State ),
    is_new(State, Next, Head, Goals),
    !.

% With no such check, the state is whatever a relation, or a visited fact, links to a new term.
changed(turn(Head, Call, Goals), Place) :-
    argument_of(Head, Place, _),
    once(aligned_at(Place, Head, Call, State, Next)),
    is_new(State, Next, Head, Goals),
    before_recursion(Goals, Before),
    member(Goal, Before),
    once(links(Goal, State, Next)).

before_recursion(Goals, Before) :- append(Before, [Mark|_], Goals), Mark == '$recursion', !.
before_recursion(Goals, Goals).

links(Goal, State, Next) :-
    is_relation(Goal),
    Goal \= (\+ _),
    shares_variables(Goal, Next),
    \+ holds(Next, State).
links(\+ Goal, _, Next) :- is_marked(Goal), holds(Goal, Next).
links(Goal, _, Next) :- cycle_check(Goal, Checked, _), holds(Checked, Next).

% Next is neither a piece of the state nor a list that gathers it, and the goals can make it.
is_new(State, Next, Head, Goals) :-
    \+ holds(State, Next),
    \+ ( is_cons(Next, _, Rest), Rest == State ),
    variables_outside(Next, Head+Goals, []).

aligned_at(Place, Head, Call, State, Next) :-
    argument_of(Head, Place, Old),
    arg(Place, Call, New),
    aligned(Old, New, State, Next).

% What stands at one place in two terms and differs, outermost first. A path that grows at its
% front is aligned by its first items.
aligned(Old, New, _, _) :- Old == New, !, fail.
aligned(Old, New, State, Next) :-
    is_cons(New, First, Rest), Rest == Old, is_cons(Old, Latest, _),
    !,
    aligned(Latest, First, State, Next).
aligned(Old, New, Old, New).
aligned(Old, New, State, Next) :-
    compound(Old), compound(New),
    compound_name_arity(Old, Name, Arity),
    compound_name_arity(New, Name, Arity),
    aligned_at(_, Old, New, State, Next).

recursive_site(Places, Turn, site(Head, Places, State, Next, Goals, Memory, Head+Call)) :-
    Turn = turn(Head, Call, Goals),
    state_and_next(Places, Turn, State, Next),
    Head =.. [_|Olds],
    Call =.. [_|News],
    maplist(remembered, Olds, News, Memory).

state_and_next([Place], Turn, State, Next) :- checked(Turn, Place, State, Next), !.
state_and_next([Place], turn(Head, Call, _), State, Next) :-
    aligned_at(Place, Head, Call, State, Next),
    !.
state_and_next(Places, turn(Head, Call, _), State, Next) :-
    state_at(Places, Head, State),
    state_at(Places, Call, Next).

% A state that is spread over several arguments takes the predicate's name.
state_at([Place], Goal, State) :- !, arg(Place, Goal, State).
state_at(Places, Goal, State) :-
    functor(Goal, Name, _),
    maplist(argument_of(Goal), Places, Arguments),
    State =.. [Name|Arguments].

% What the head puts in front of the list that the recursion gives is a result, not memory.
remembered(Old, New, New) :- is_cons(Old, _, Rest), Rest == New, !.
remembered(Old, _, Old).

% A search with a queue collects all the successors of one state.
collecting_site(turn(Head, _, Goals), site(Head, Places, State, Next, Step, Memory, Template)) :-
    append(Before, [collect(Template, Inner, _)|_], Goals),
    expanded(Inner, Head+Before, State),
    collected(Inner, Head+Before, Template, State, Next),
    !,
    findall(Place, ( argument_of(Head, Place, Whole), holds(Whole, State) ), Holding),
    (   Holding = [First|_] -> Places = [First] ; Places = [] ),
    include(prepares(Head, State, Inner), Before, Preparing),
    append(Preparing, Inner, Step),
    variables_outside(Head+Before, Preparing, Memory).

expanded(Goals, Known, State) :-
    member(Relation, Goals),
    subgoal(Relation, Goal),
    is_own(Goal),
    ( argument_of(Goal, _, State) ; part_of(State, Goal), var(State) ),
    \+ ground(State),
    variables_outside(State, Known, []).

collected(Goals, Known, _, _, Next) :-
    append(Earlier, [Check|_], Goals),
    cycle_check(Check, Checked, _),
    part_of(Next, Checked),
    \+ variables_outside(Next, Known, []),
    variables_outside(Next, Known+Earlier, []).
collected(Goals, Known, Template, State, Next) :-     % it stands where the state stood
    part_of(Old, Known), compound(Old), \+ is_cons(Old, _, _), holds(Old, State),
    part_of(New, Template), compound(New),
    aligned(Old, New, Same, Next), Same == State,
    var(Next),
    member(Goal, Goals), holds(Goal, State), holds(Goal, Next).
collected(Goals, Known, Template, State, Next) :-
    findall(Number, ( nth1(Number, Goals, Goal), makes(Goal, Known, Template, State, _) ), Numbers),
    last(Numbers, Latest),
    nth1(Latest, Goals, Maker),
    append(_, [Same|Later], Goals), Same == Maker,
    (   makes(Maker, Known, Template, State, Next), member(Asking, Later), asks_about(Next, Asking)
    ;   makes(Maker, Known, Template, State, Next)
    ).

makes(Relation, Known, Template, State, New) :-
    subgoal(Relation, Goal),
    is_own(Goal),
    holds(Goal, State),
    argument_of(Goal, _, New),
    \+ variables_outside(New, Known, []),
    holds(Template, New).

asks_about(Term, Goal) :- ( is_relation(Goal) ; Goal = (\+ _) ), holds(Goal, Term).

% A goal before the collection is part of the step if it knows nothing of the queue.
prepares(Head, State, Inner, Goal) :-
    variables_outside(Head, State, Memory),
    \+ shares_variables(Goal, Memory),
    (   shares_variables(Goal, State)
    ->  holds(Head, State)
    ;   is_own(Goal), shares_variables(Goal, Inner)
    ).

%!  frame(+Turns, +Sites, -Frame) is det.
%   frame(Call, State, Constants) is any call of the driver, with the state that it starts from,
%   and the places of the arguments that the recursion only passes on.
frame(Turns, [site(Head, Places, State, _, _, _, _)|_], Frame) :-
    functor(Head, Name, Arity),
    functor(Call, Name, Arity),
    hole(Places, Head, State, Call, Hole),
    findall(Place, ( argument_of(Call, Place, _), is_passed_on(Turns, Place) ), Constants),
    copy_term(frame(Call, Hole, Constants), Frame).

hole([], _, _, _, _).
hole([Place], Head, State, Call, Hole) :-
    arg(Place, Head, Whole),
    replaced([State-Hole], Whole, Argument),
    arg(Place, Call, Argument).
hole([One, Other|More], _, _, Call, Hole) :- state_at([One, Other|More], Call, Hole).

is_passed_on(Turns, Place) :-
    forall(member(turn(Head, Call, _), Turns),
           ( arg(Place, Head, Old), arg(Place, Call, New), Old == New )).

constants(frame(_, _, Places), Head, Constants) :- maplist(argument_of(Head), Places, Constants).
