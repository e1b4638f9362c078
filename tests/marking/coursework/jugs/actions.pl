pour([A,B],[5,B],fill1):-A<5. pour([A,B],[A,3],fill2):-B<3. pour([A,B],[0,B],empty1):-A>0. pour([A,B],[A,0],empty2):-B>0.
pour([A,B],[C,D],p12):-T is min(A,3-B),T>0,C is A-T,D is B+T.
pour([A,B],[C,D],p21):-T is min(B,5-A),T>0,C is A+T,D is B-T.
done([4,_]).
dfs(S,_,[]):-done(S).
dfs(S,V,[A|As]):-pour(S,N,A),\+member(N,V),dfs(N,[N|V],As).
bfs([S-P|_],_,R):-done(S),!,reverse(P,R).
bfs([S-P|Q],V,R):-findall(N-[A|P],(pour(S,N,A),\+member(N,V)),L),findall(N,member(N-_,L),Ns),append(V,Ns,V1),append(Q,L,Q1),bfs(Q1,V1,R).
ids(S,P):-length(P,_),dfs(S,[S],P),!.
dist([A,_],H):-(A=:=4->H=0;H=1).
astar([n(_,_,S,P)|_],_,R):-done(S),!,reverse(P,R).
astar([n(_,_,S,_)|Q],C,R):-memberchk(S,C),!,astar(Q,C,R).
astar([n(_,G,S,P)|Q],C,R):-findall(n(F,G1,N,[A|P]),(pour(S,N,A),G1 is G+1,dist(N,H),F is G1+H),L),append(Q,L,Q1),msort(Q1,Q2),astar(Q2,[S|C],R).
t1(P):-dfs([0,0],[[0,0]],P).
t2(P):-bfs([[0,0]-[]],[[0,0]],P).
t3(P):-ids([0,0],P).
t4(P):-astar([n(0,0,[0,0],[])],[],P).
