pour([A,B],[5,B],fill1):-A<5. pour([A,B],[A,3],fill2):-B<3. pour([A,B],[0,B],empty1):-A>0. pour([A,B],[A,0],empty2):-B>0.
pour([A,B],[C,D],p12):-T is min(A,3-B),T>0,C is A-T,D is B+T.
pour([A,B],[C,D],p21):-T is min(B,5-A),T>0,C is A+T,D is B-T.
step(A,B):-pour(A,B,_).
show([]). show([[A,B]|T]):-show(T),format('~w and ~w~n',[A,B]).
в_глубину([[4,B]|T]):-show([[4,B]|T]).
в_глубину([S|T]):-step(S,N),not(member(N,[S|T])),в_глубину([N,S|T]).
в_ширину([[[4,B]|T]|_]):-show([[4,B]|T]).
в_ширину([[S|T]|Q]):-findall([N,S|T],(step(S,N),not(member(N,T))),L),append(Q,L,R),в_ширину(R).
menu:-write('1 or 2'),read(X),(X=1->в_глубину([[0,0]]);в_ширину([[[0,0]]])).
