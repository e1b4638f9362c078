% Sums of single digits, such as 8-2*(1+2): the original that sums.py is a port of.

%!  parse(+Text, -Tree) is semidet.
parse(Text, Tree) :-
    atom_chars(Text, Chars),
    phrase(sum(Tree), Chars).

sum(Tree) --> product(First), more_products(First, Tree).

more_products(Left, Tree) -->
    [Sign], { memberchk(Sign, [+, -]) },
    product(Right),
    more_products(op(Sign, Left, Right), Tree).
more_products(Tree, Tree) --> [].

product(Tree) --> factor(First), more_factors(First, Tree).

more_factors(Left, Tree) -->
    [Sign], { memberchk(Sign, [*, /]) },
    factor(Right),
    more_factors(op(Sign, Left, Right), Tree).
more_factors(Tree, Tree) --> [].

factor(Number) --> [Char], { atom_number(Char, Number) }.
factor(Tree) --> ['('], sum(Tree), [')'].

%!  calculate(+Text, -Value) is semidet.
%   Division rounds down, and raises an error if it is by zero.
calculate(Text, Value) :-
    parse(Text, Tree),
    value(Tree, Value).

value(Number, Number) :- integer(Number).
value(op(Sign, Left, Right), Value) :-
    value(Left, A),
    value(Right, B),
    operation(Sign, A, B, Value).

operation(+, A, B, Value) :- Value is A + B.
operation(-, A, B, Value) :- Value is A - B.
operation(*, A, B, Value) :- Value is A * B.
operation(/, A, B, Value) :- Value is A div B.
