start(j(0,0)). goal(j(4,_)).
move(j(A,B),j(5,B)):-A<5. move(j(A,B),j(A,3)):-B<3. move(j(A,B),j(0,B)):-A>0. move(j(A,B),j(A,0)):-B>0.
move(j(A,B),j(C,D)):-T is min(A,3-B),T>0,C is A-T,D is B+T.
move(j(A,B),j(C,D)):-T is min(B,5-A),T>0,C is A+T,D is B-T.
