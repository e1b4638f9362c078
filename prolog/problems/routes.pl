% Two routes from s to t, after Bratko's figure 12.2.
:- encoding(utf8).

старт(s).

цель(t).

после(s, a, 2).  после(a, b, 2).  после(b, c, 2).
после(c, d, 3).  после(d, t, 3).
после(s, e, 2).  после(e, f, 5).  после(f, g, 2).
после(g, t, 2).

после(Верш, Верш1) :- после(Верш, Верш1, _).

% The start needs no estimate.
h(a, 5).  h(b, 4).  h(c, 4).  h(d, 3).
h(e, 7).  h(f, 4).  h(g, 2).  h(t, 0).
