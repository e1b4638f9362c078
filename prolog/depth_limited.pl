% Figure 11.8: depth-first search with a depth limit.
% From I. Bratko, Prolog Programming for Artificial Intelligence.
:- encoding(utf8).

%!  вглубину2(+Верш, -Решение, +МаксГлуб) is nondet.
%   Решение has at most МаксГлуб moves, the start first.
вглубину2(Верш, [Верш], _) :-
    цель(Верш).
вглубину2(Верш, [Верш|Реш], МаксГлуб) :-
    МаксГлуб > 0,
    после(Верш, Верш1),
    % Departure: the print spells Макс1 in two alphabets.
    Макс1 is МаксГлуб - 1,
    вглубину2(Верш1, Реш, Макс1).
