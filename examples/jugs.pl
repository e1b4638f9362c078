% Water jugs: measure 2 litres with jugs of 4 and 3. A state is jugs(Big, Small).
start(jugs(0, 0)).

goal(jugs(2, _)).

move(jugs(Big, Small), jugs(4, Small)) :- Big < 4.
move(jugs(Big, Small), jugs(Big, 3)) :- Small < 3.
move(jugs(Big, Small), jugs(0, Small)) :- Big > 0.
move(jugs(Big, Small), jugs(Big, 0)) :- Small > 0.
move(jugs(Big, Small), jugs(Big1, Small1)) :-
    ( Poured is min(Big, 3 - Small) ; Poured is -min(Small, 4 - Big) ),
    Poured =\= 0,
    Big1 is Big - Poured,
    Small1 is Small + Poured.
