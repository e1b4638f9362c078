pour([A,B],[5,B],fill1):-A<5. pour([A,B],[A,3],fill2):-B<3. pour([A,B],[0,B],empty1):-A>0. pour([A,B],[A,0],empty2):-B>0.
pour([A,B],[C,D],p12):-T is min(A,3-B),T>0,C is A-T,D is B+T.
pour([A,B],[C,D],p21):-T is min(B,5-A),T>0,C is A+T,D is B-T.
ext([S|T],[N,S|T]):-pour(S,N,_),\+member(N,[S|T]).
s1([G|T],G,[G|T]). s1(P,G,R):-ext(P,Q),s1(Q,G,R).
s2([[G|T]|_],G,[G|T]). s2([P|Q],G,R):-findall(X,ext(P,X),L),append(L,Q,Z),s2(Z,G,R).
mark([[A,_]|_],H):-H is abs(A-4).
s3([_-[G|T]|_],G,[G|T]). s3([_-P|Q],G,R):-findall(H-X,(ext(P,X),mark(X,H)),L),append(L,Q,Z),keysort(Z,Y),s3(Y,G,R).
search_dfs(S,G,R):-s1([S],G,R).
search_bfs(S,G,R):-s2([[S]],G,R).
search_astar(S,G,R):-s3([0-[S]],G,R).
% ?- search_dfs([0,0],[4,0],R).
