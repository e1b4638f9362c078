/* Climb from rung 0 to rung 4, one or two rungs at a time. */
predicates
    nondeterm up(integer, integer)
    nondeterm climb(integer, integer)
clauses
    up(A, B) :- A <= 3, B = A + 1.
    up(A, B) :- A <= 2, B = A + 2.

    climb(Top, Top).
    climb(A, Top) :- up(A, B), write(A, " to ", B), nl, climb(B, Top).
goal
    climb(0, 4).
