% The blocks world of figure 11.1. Reconstructed: our text omits its rules.
% A situation is a list of stacks; a stack lists its top block first.
:- encoding(utf8).

старт([[c,a,b], [], []]).

цель(Столбы) :- memberchk([a,b,c], Столбы).

% The top block of one stack goes onto another.
после(Столбы, [Откуда, [Кубик|Куда]|Прочие]) :-
    select([Кубик|Откуда], Столбы, Остальные),
    select(Куда, Остальные, Прочие).

после(Столбы, Столбы1, 1) :- после(Столбы, Столбы1).

h(_, 0).
