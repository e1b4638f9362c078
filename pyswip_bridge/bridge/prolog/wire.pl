/** <module> Terms to and from the text that crosses to Python. wire.py is the other half. */
:- module(pyswip_bridge_wire, [received/3, exportable/3, encode/2, encode_part/2, fresh_name/1]).
:- set_module(base(system)).

%!  received(+Sent, -Value, -Variables) is det.
%   Sent is a term that wire.py wrote. Variables pairs each of Python's names with its variable.
received(sent(Value, Variables, Goals), Value, Variables) :-
    conjunction(Goals).

conjunction([]).
conjunction([Goal|Goals]) :- call(Goal), conjunction(Goals).

%!  exportable(+Value, +Variables, -Export) is det.
%   Export is a copy of Value that encode/2 can write even after findall/3: each variable
%   carries its name, and the constraints on them are spelled out.
exportable(Value, _, value(Value)) :-
    ground(Value),
    !.
exportable(Value, Variables, constrained(Copy, Goals)) :-
    copy_term(Value+Variables, Copy+Named, Goals),
    keep_names(Named),
    term_variables(Copy+Goals, All),
    invent_names(All).

keep_names([]).
keep_names([Name=Var|Rest]) :-
    (   var(Var), \+ attvar(Var) -> put_attr(Var, pyswip_bridge_wire, Name) ; true ),
    keep_names(Rest).

invent_names([]).
invent_names([Var|Rest]) :-
    (   attvar(Var) -> true ; fresh_name(Name), put_attr(Var, pyswip_bridge_wire, Name) ),
    invent_names(Rest).

%!  fresh_name(-Name) is det.
%   No other variable has been given this name.
fresh_name(Name) :-
    flag(bridge_variable, N, N+1),
    atom_concat('_G', N, Name).

%!  encode(+Exports:list, -Text) is det.
%   Every token is followed by a comma, and a closing 0 spares us treating the last one apart.
encode(Exports, Text) :- joined(Exports, '[', '0]', Text).

%!  encode_part(+Exports:list, -Text) is det.
%   Text is a run of values, to be given to encode/2 as encoded(Text).
encode_part(Exports, Text) :- joined(Exports, '', '', Text).

joined(Exports, Before, After, Text) :-
    (   acyclic_term(Exports) -> true ; throw(bridge(cyclic)) ),
    exports(Exports, Tokens, [After]),
    atomics_to_string([Before|Tokens], Text).

exports([]) --> [].
exports([Export|Exports]) --> export(Export), exports(Exports).

export(encoded(Text)) --> [Text].
export(value(Value)) --> term(Value).
export(constrained(Value, [])) --> !, term(Value).
export(constrained(Value, Goals)) --> term(Value), term(Goals), build(2, constrained).

% A long integer goes in hexadecimal, since Python limits the decimal digits that it reads.
term(T, S0, S) :-
    (   integer(T)
    ->  (   T < 1_000_000_000_000_000, T > -1_000_000_000_000_000
        ->  S0 = [T, ','|S]
        ;   format(string(Hex), '~16r', [T]), text(Hex, S0, S1), build(1, hex, S1, S)
        )
    ;   compound(T)  -> compound(T, S0, S)
    ;   atom(T)      -> text(T, S0, S)
    ;   T == []      -> S0 = ['[0],'|S]
    ;   float(T)     -> float_class(T, Class), float(Class, T, S0, S)
    ;   string(T)    -> text(T, S0, S1), build(1, string, S1, S)
    ;   var(T)       -> get_attr(T, pyswip_bridge_wire, Name),
                        text(Name, S0, S1), build(1, var, S1, S)
    ;   rational(T, N, D)
    ->  terms([N, D], S0, S1), build(2, rational, S1, S)
    ;   throw(bridge(opaque(T)))
    ).

terms([]) --> [].
terms([T|Ts]) --> term(T), terms(Ts).

compound(T) --> ['[-1'], simple_items(T), !, ['],'].
compound(T) -->
    { T = [_|_], !, '$skip_list'(Length, T, Tail) },
    items(Length, T),
    ['[', Length, '],'],
    (   { Tail == [] } -> [] ; term(Tail), build(2, partial) ).
compound(T) -->
    { is_dict(T, Tag), !, dict_pairs(T, _, Pairs), ( atom(Tag) -> Name = Tag ; Name = py ) },
    term(Name), term(Pairs), build(2, dict).
compound(T) -->
    { compound_name_arguments(T, Name, Args),
      (   atom(Name) -> true ; throw(bridge(opaque(T))) )
    },
    (   ['[-2'], simple_items([Name|Args])
    ->  ['],']
    ;   { length([Name|Args], Count) },
        text(Name), terms(Args), ['[', Count, ',0],']
    ).

% A run of small integers and plain atoms is JSON's own, so Python has no loop to run.
simple_items(List, S0, S) :-
    nonvar(List),
    (   List = [T|Ts]
    ->  (   integer(T)
        ->  T < 1_000_000_000_000_000, T > -1_000_000_000_000_000,
            S0 = [',', T|S1]
        ;   atom(T), \+ sub_atom_icasechk(T, _, '\x1\'), S0 = [',\x1\', T, '\x1\'|S1]
        ),
        simple_items(Ts, S1, S)
    ;   List == [], S0 = S
    ).

items(N, List) -->
    (   { N > 0 }
    ->  { List = [T|Ts], N1 is N-1 }, term(T), items(N1, Ts)
    ;   []
    ).

float(nan, _) --> !, ['NaN,'].
float(infinite, T) --> !, ( { T > 0 } -> ['Infinity,'] ; ['-Infinity,'] ).
float(_, T) --> { format(string(Digits), '~16e', [T]) }, [Digits, ','].   % whatever float_format is

% Text that holds our quote mark goes as codes.
text(T) -->
    (   { sub_atom_icasechk(T, _, '\x1\') }
    ->  { atom_codes(T, Codes) }, term(Codes), build(1, codes)
    ;   ['\x1\', T, '\x1\,']
    ).

build(Count, Kind) --> ['[', Count, ',\x1\', Kind, '\x1\],'].
