% A small tree with two goals, after Bratko's chapter 11.
:- encoding(utf8).

старт(a).

цель(j).
цель(f).

после(a, b).  после(a, c).
после(b, d).  после(b, e).
после(c, f).  после(c, g).
после(d, h).
после(e, i).  после(e, j).
после(f, k).

после(Верш, Верш1, 1) :- после(Верш, Верш1).

h(_, 0).
