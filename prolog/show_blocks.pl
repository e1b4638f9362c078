% Exercise 11.4: draw a situation of the blocks world.
% Reconstructed: the book's sample picture is missing from our text.
:- encoding(utf8).

%!  отобр(+Ситуация) is det.
%   Prints the stacks side by side. Each lists its top block first.
% Departure: the exercise's example has a Cyrillic "с"; type a Latin c.
отобр(Ситуация) :-
    findall(N, ( member(Столб, Ситуация), length(Столб, N) ), Высоты),
    max_list([0|Высоты], Высота),
    ярусы(Высота, Ситуация),
    forall(member(_, Ситуация), write('===')),
    nl.

ярусы(0, _) :- !.
ярусы(Ярус, Ситуация) :-
    forall(member(Столб, Ситуация), кубик(Ярус, Столб)),
    nl,
    Ниже is Ярус - 1,
    ярусы(Ниже, Ситуация).

кубик(Ярус, Столб) :-
    reverse(Столб, Снизу),
    nth1(Ярус, Снизу, Кубик),
    !,
    format(' ~w ', [Кубик]).
кубик(_, _) :-
    write('   ').
