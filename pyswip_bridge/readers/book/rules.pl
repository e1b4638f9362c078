% A goal that a user may give the blocks, in place of their own цель/1.
:- module(pyswip_bridge_book_goals, [has_stacks/2]).
:- set_module(base(system)).

%!  has_stacks(+Wanted, +Stacks) is semidet.
has_stacks([], _).
has_stacks([Stack|Others], Stacks) :- memberchk(Stack, Stacks), has_stacks(Others, Stacks).
