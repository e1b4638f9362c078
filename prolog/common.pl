% What the listings take from earlier chapters of the book.
:- encoding(utf8).

% Departure: the book writes "not X"; SWI-Prolog needs the operator.
:- op(900, fy, not).

% Departure: figure 11.7 uses принадлежит/2 without defining it.
принадлежит(X, [X|_]).
принадлежит(X, [_|Хвост]) :-
    принадлежит(X, Хвост).
