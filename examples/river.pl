% A farmer ferries a wolf, a goat and a cabbage, one at a time.
% A state is the bank of each: [Farmer, Wolf, Goat, Cabbage].
start([left, left, left, left]).

goal([right, right, right, right]).

move([Here|Others], [There|Others1]) :-
    opposite(Here, There),
    ( Others1 = Others ; select(Here, Others, There, Others1) ),
    \+ eaten([There|Others1]).

opposite(left, right).
opposite(right, left).

eaten([Farmer, Wolf, Goat, Cabbage]) :-
    Goat \== Farmer,
    ( Goat == Wolf ; Goat == Cabbage ).

% Each passenger still on the left bank needs a crossing.
h([_|Passengers], Waiting) :-
    aggregate_all(count, member(left, Passengers), Waiting).
