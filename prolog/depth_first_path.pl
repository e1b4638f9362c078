% Exercise 11.1: figure 11.7, with node and path in one list.
:- encoding(utf8).
:- ensure_loaded(common).

%!  вглубину1(+ПутьКандидат, -Решение) is nondet.
%   Решение extends the candidate to a goal. Both run backwards.
вглубину1([Верш|Путь], [Верш|Путь]) :-
    цель(Верш).
вглубину1([Верш|Путь], Решение) :-
    после(Верш, Верш1),
    not принадлежит(Верш1, Путь),
    вглубину1([Верш1, Верш|Путь], Решение).
