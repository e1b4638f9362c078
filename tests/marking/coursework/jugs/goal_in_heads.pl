pour([A,B],[5,B],fill1):-A<5. pour([A,B],[A,3],fill2):-B<3. pour([A,B],[0,B],empty1):-A>0. pour([A,B],[A,0],empty2):-B>0.
pour([A,B],[C,D],p12):-T is min(A,3-B),T>0,C is A-T,D is B+T.
pour([A,B],[C,D],p21):-T is min(B,5-A),T>0,C is A+T,D is B-T.
est([4,_],0):-!. est([_,_],1).
gl([4,B],V,[[4,B]|V]).
gl(S,V,R):-pour(S,N,_),\+member(N,[S|V]),gl(N,[S|V],R).
sh([[[4,B]|T]|_],[[4,B]|T]).
sh([[S|T]|Q],R):-findall([N,S|T],(pour(S,N,_),\+member(N,[S|T])),L),append(Q,L,Q1),sh(Q1,R).
lim([[4,B]|T],_,[[4,B]|T]).
lim([S|T],D,R):-D>0,pour(S,N,_),\+member(N,[S|T]),E is D-1,lim([N,S|T],E,R).
it(D,R):-lim([[0,0]],D,R),!.
it(D,R):-E is D+1,it(E,R).
ev([_-_-[[4,B]|T]|_],[[4,B]|T]):-!.
ev([_-G-[S|T]|Q],R):-H is G+1,findall(F-H-[N,S|T],(pour(S,N,_),\+member(N,[S|T]),est(N,X),F is H+X),L),append(Q,L,A),sort(A,B),ev(B,R).
main:-gl([0,0],[],A),print(A),nl,time(sh([[[0,0]]],B)),print(B),nl,it(1,C),print(C),nl,ev([0-0-[[0,0]]],D),print(D),nl,halt.
:- initialization(main).
