% Figure 11.7: depth-first search with a cycle check.
% From I. Bratko, Prolog Programming for Artificial Intelligence.
:- encoding(utf8).
:- ensure_loaded(common).

%!  решить(+Верш, -Решение) is nondet.
%   Решение is a path from Верш to a goal, the goal first.
решить(Верш, Решение) :-
    вглубину([], Верш, Решение).

вглубину(Путь, Верш, [Верш|Путь]) :-
    цель(Верш).
вглубину(Путь, Верш, Реш) :-
    после(Верш, Верш1),
    not принадлежит(Верш1, Путь),       % Цикл ?
    вглубину([Верш|Путь], Верш1, Реш).
