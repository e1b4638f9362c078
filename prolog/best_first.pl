% Best-first search. Reconstructed: the lab manual gives expo,
% prolong and optf in prose only. The rule numbers are its own.
:- encoding(utf8).
:- ensure_loaded(common).

% A tree is a leaf l(Верш, F/G) or t(Верш, F/G, DD), where the
% subtrees DD are in order of F.

%!  эврпоиск(+Старт, -Решение) is nondet.
%   Решение is a path from Старт to a goal, the goal first.
эврпоиск(Старт, Решение) :-
    expo([], l(Старт, 0/0), inf, _, Yes, Решение),
    Yes == 1.

%!  expo(+Путь, +D, +Limit, -D1, -Yes, -Решение) is nondet.
%   Grows D into D1. Yes is 1 (solved), 0 (past Limit) or -1 (never).
% 1. The leaf is a goal.
expo(Путь, l(Верш, _), _, _, 1, [Верш|Путь]) :-
    цель(Верш).
% 2. The leaf grows into a tree.
expo(Путь, l(Верш, F/G), Limit, D1, Yes, Решение) :-
    F =< Limit,
    findall(L, преемник(Путь, Верш, G, L), Листья),
    Листья \== [],
    !,
    упорядочить(Листья, DD),
    optf(DD, F1),
    expo(Путь, t(Верш, F1/G, DD), Limit, D1, Yes, Решение).
% 3. The leaf is a dead end.
expo(_Путь, l(_Верш, F/_), Limit, _, -1, _) :-
    F =< Limit.
% 4. The best subtree grows for as long as it stays the best.
expo(Путь, t(Верш, F/G, [D|DD]), Limit, D2, Yes, Решение) :-
    F =< Limit,
    optf(DD, OF),
    меньшее(Limit, OF, Limit1),
    expo([Верш|Путь], D, Limit1, D1, Yes1, Решение),
    prolong(Путь, t(Верш, F/G, [D1|DD]), Limit, D2, Yes1, Yes, Решение).
% 5. Every subtree is a dead end.
expo(_Путь, t(_Верш, _, []), _, _, -1, _) :-
    !.
% 6. F is past the limit: the tree is put aside as it is.
expo(_Путь, D, Limit, D, 0, _) :-
    оценка(D, F),
    F > Limit.

% 1. A goal was found.
prolong(_, _, _, _, 1, 1, _).
% 2. The grown subtree goes back among the others, by its new F.
prolong(Путь, t(Верш, _/G, [D1|DD]), Limit, D2, 0, Yes, Решение) :-
    вставить(D1, DD, DD1),
    optf(DD1, F1),
    expo(Путь, t(Верш, F1/G, DD1), Limit, D2, Yes, Решение).
% 3. The dead subtree is dropped.
prolong(Путь, t(Верш, _/G, [_|DD]), Limit, D2, -1, Yes, Решение) :-
    optf(DD, F1),
    expo(Путь, t(Верш, F1/G, DD), Limit, D2, Yes, Решение).

%!  optf(+DD, -OF) is det.
%   OF is the least F among the subtrees.
optf([], inf).
optf([D|_], OF) :-
    оценка(D, OF).

меньшее(Limit, OF, OF) :-
    OF < Limit,
    !.
меньшее(Limit, _, Limit).

оценка(l(_, F/_), F).
оценка(t(_, F/_, _), F).

преемник(Путь, Верш, G, l(Верш1, F1/G1)) :-
    после(Верш, Верш1, Цена),
    not принадлежит(Верш1, [Верш|Путь]),
    G1 is G + Цена,
    h(Верш1, H),
    F1 is G1 + H.

упорядочить([], []).
упорядочить([L|Листья], DD1) :-
    упорядочить(Листья, DD),
    вставить(L, DD, DD1).

% A tree goes ahead of those with an equal F.
вставить(D, DD, [D|DD]) :-
    оценка(D, F),
    optf(DD, OF),
    F =< OF,
    !.
вставить(D, [D1|DD], [D1|DD1]) :-
    вставить(D, DD, DD1).
