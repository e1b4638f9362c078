% A bare breadth-first walk over go/3, which prints the number of states.

walk(Start) :-
    trie_new(Seen),
    trie_insert(Seen, Start),
    walk([Start], Seen, 0, Count),
    print(Count).

walk([], _, Count, Count) :- !.
walk(Level, Seen, Before, Count) :-
    findall(Next, ( member(State, Level), go(State, Next, _), trie_insert(Seen, Next) ), Deeper),
    length(Level, Width),
    SoFar is Before + Width,
    walk(Deeper, Seen, SoFar, Count).
