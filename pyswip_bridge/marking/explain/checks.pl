% What prolog_checks.py asks of SWI-Prolog about a file's text. None of the file is run.
:- module(pyswip_bridge_checks,
          [clauses/3, first_syntax_error/3, is_at_hand/1, similar/2, undefined/3]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(modules), [in_temporary_module/3]).
:- autoload(library(prolog_xref), [xref_public_list/3]).
:- use_module('../../student/prolog/build', [is_undefined/1]).
:- use_module('../../student/prolog/source',
              [change_syntax/2, directive_goal/2, head_of/2, skip_script_line/1]).
:- use_module('../../student/prolog/supplied', [may_supply/2, promise_book_names/1]).

%!  first_syntax_error(+Others, +Text, -Error) is det.
%   Error is [where its clause starts, where it is, what it is], or []. Text may use the
%   operators that the texts in Others declare.
first_syntax_error(Others, Text, Error) :-
    (   read_with(Others, Text, error(Start, Offset, What))
    ->  Error = [Start, Offset, What]
    ;   Error = []
    ).

%!  clauses(+Others, +Text, -Clauses) is det.
%   Each is [From, To, the names of its variables, those of its singletons, Head, Calls].
%   Head is built_in(Name/Arity) if it may not have clauses, and otherwise `free`.
%   Calls has [Name/Arity, Offset] for each term in it that names an undefined predicate.
clauses(Others, Text, Clauses) :-
    findall([From, To, Names, Singletons, Head, Calls],
            ( read_with(Others, Text, term(Term, Positions, Variables, Alone)),
              arg(1, Positions, From), arg(2, Positions, To),
              findall(Name, member(Name = _, Variables), Names),
              findall(Name, member(Name = _, Alone), Singletons),
              kind_of_head(Term, Head),
              findall(Call, undefined_in(Term, Positions, Call), Calls) ),
            Clauses).

%!  undefined(+AreBookNamesPromised, -Lacking, -Supplied) is det.
%   Of the loaded submission. Supplied are those that a search may leave to its problem.
undefined(AreBookNamesPromised, Lacking, Supplied) :-
    promise_book_names(AreBookNamesPromised),
    findall(Predicate, ( is_undefined(Predicate), \+ may_supply(Predicate, []) ), Lacking),
    findall(Predicate, ( is_undefined(Predicate), may_supply(Predicate, []) ), Supplied).

%!  similar(+Name, -Predicates) is det.
%   The built-in and library predicates that SWI-Prolog's "do what I mean" takes for Name.
similar(Name, Predicates) :-
    findall(Other/Arity,
            ( ( current_predicate(system:Other/Arity) ; in_library(Other, Arity) ),
              once(( Other == Name ; dwim_match(Name, Other) )) ),
            Predicates).

in_library(Name, Arity) :-
    member(Library, [lists, apply]),
    use_module(library(Library), []),
    module_property(Library, exports(Exports)),
    member(Name/Arity, Exports).

%!  is_at_hand(+Name) is semidet.
%   A submission can use the library's predicates, since it is loaded for it or needs no loading.
is_at_hand(Name) :-
    term_to_atom(Library, Name),
    ground(Library),
    once(( is_loaded_for_it(Library) ; is_autoloaded(Library) )).

is_loaded_for_it(Library) :-
    in_temporary_module(Module, true, change_syntax(use_module(library(Library)), Module)).

is_autoloaded(Library) :-
    xref_public_list(library(Library), none, [exports(Exports), silent(true)]),
    memberchk(Name/Arity, Exports),
    functor(Head, Name, Arity),
    in_temporary_module(Module, set_module(Module:base(system)),
                        predicate_property(Module:Head, autoload(_))).

read_with(Others, Text, Item) :-
    in_temporary_module(Module, set_module(Module:base(system)), items(Others, Text, Module, Items)),
    member(Item, Items).

items(Others, Text, Module, Items) :-
    forall(( member(Other, Others), item(Other, Module, _) ), true),
    findall(Item, item(Text, Module, Item), Items).

item(Text, Module, Item) :-
    setup_call_cleanup(open_string(Text, Stream), item_in(Stream, Module, Item), close(Stream)).

item_in(Stream, Module, Item) :-
    skip_script_line(Stream),
    repeat,
    character_count(Stream, Start),
    catch(read_term(Stream, Term, [ module(Module), subterm_positions(Positions),
                                    variable_names(Variables), singletons(Singletons) ]),
          error(syntax_error(What), stream(_, _, _, Offset)),
          true),
    (   nonvar(What)
    ->  !, Item = error(Start, Offset, What)
    ;   Term == end_of_file
    ->  !, fail
    ;   nonvar(Term),
        forall(directive_goal(Term, Goal), heed(Goal, Module)),
        Item = term(Term, Positions, Variables, Singletons)
    ).

heed(Goal, Module) :- ignore(catch(change_syntax(Goal, Module), error(_, _), true)).

kind_of_head(Term, built_in(Name/Arity)) :-
    head_of(Term, Head),
    callable(Head),
    Head \= _:_,
    functor(Head, Name, Arity, _),
    current_predicate(system:Name/Arity),
    predicate_property(system:Head, iso),       % a file may define any other anew
    !.
kind_of_head(_, free).

undefined_in(Term, Positions, [Name/Arity, Offset]) :-
    callable(Term),
    functor(Term, Name, Arity, _),
    is_undefined(Name/Arity),
    arg(1, Positions, Offset).
undefined_in(Term, parentheses_term_position(_, _, Positions), Call) :-
    undefined_in(Term, Positions, Call).
undefined_in(Term, term_position(_, _, _, _, Positions), Call) :-
    nth1(Number, Positions, Inner),
    arg(Number, Term, Argument),
    undefined_in(Argument, Inner, Call).
