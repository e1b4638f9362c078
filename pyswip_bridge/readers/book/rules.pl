% A goal that a user may give the blocks, in place of their own цель/1.

has_stacks([], _).
has_stacks([Stack|Others], Stacks) :- memberchk(Stack, Stacks), has_stacks(Others, Stacks).
