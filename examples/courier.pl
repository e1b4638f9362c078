% A courier's trip to the shop counts only if it calls at the depot.
lane(yard, shop, 2).
lane(yard, depot, 4).
lane(depot, shop, 5).

trip(End, End, Seen, 0) :- member(depot, Seen).
trip(At, End, Seen, Km) :-
    lane(At, To, Length),
    \+ member(To, Seen),
    trip(To, End, [To|Seen], Rest),
    Km is Length + Rest.

deliver(Km) :- trip(yard, shop, [yard], Km).
