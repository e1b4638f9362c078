% Turbo Prolog's built-in predicates that SWI-Prolog lacks. A file gets the blocks that it uses.
% translate.py puts a sentence in the place of each advice/1.

% To Turbo Prolog 2.0 is 2, so a whole result is kept as an integer.
turbo_equal(Left, Right) :- nonvar(Left), var(Right), !, turbo_equal(Right, Left).
turbo_equal(Left, Right) :- nonvar(Left), !, Left =:= Right.
turbo_equal(Left, Right) :- Value is Right, turbo_whole(Value, Left).

turbo_whole(Value, Whole) :- Value =:= truncate(Value), !, Whole is truncate(Value).
turbo_whole(Value, Value).

turbo_writef(Format, Values) :- atom_chars(Format, Chars), turbo_fields(Chars, Values).

turbo_fields([], _).
turbo_fields(['%', '%'|Chars], Values) :- !, write('%'), turbo_fields(Chars, Values).
turbo_fields(['%'|Chars], [Value|Values]) :-
    !,
    turbo_field(Value, Chars, Rest),
    turbo_fields(Rest, Values).
turbo_fields([Char|Chars], Values) :- write(Char), turbo_fields(Chars, Values).

% A field is %, then perhaps -, a width, .precision and a letter. The precision is the decimals of
% a number, or the most characters of a text.
turbo_field(Value) -->
    ( ['-'] -> { Layout = '~|~w~t~*+' } ; { Layout = '~|~t~w~*+' } ),
    turbo_digits(0, Width),
    (   ['.', Digit], { atom_number(Digit, First) }
    ->  turbo_digits(First, Precision)
    ;   { Precision = none }
    ),
    ( [Letter], { memberchk(Letter, [c, d, e, f, g, o, s, u, x]) } -> [] ; { Letter = g } ),
    { once(turbo_text(Letter, Precision, Value, Text)) },
    { Width =:= 0 -> write(Text) ; format(atom(Padded), Layout, [Text, Width]), write(Padded) }.

% A character and its code stand for each other. An unsigned number has 16 bits.
turbo_text(c, _, Code, Char) :- integer(Code), char_code(Char, Code).
turbo_text(Letter, _, Value, Text) :-
    memberchk(Letter-Radix, [d-10, o-8, u-10, x-16]),
    ( integer(Value) -> Code = Value ; atom(Value), atom_codes(Value, [Code]) ),
    ( Code < 0, Letter \== d -> Shown is Code mod 0x10000 ; Shown = Code ),
    format(atom(Text), '~*r', [Radix, Shown]).
turbo_text(e, Precision, Number, Text) :-
    number(Number),
    ( Precision == none -> Decimals = 6 ; Decimals = Precision ),
    format(atom(Lower), '~*e', [Decimals, Number]),
    upcase_atom(Lower, Text).
turbo_text(_, none, Value, Value).
turbo_text(_, Decimals, Number, Text) :-
    number(Number),
    format(atom(Text), '~*f', [Decimals, Number]).
turbo_text(_, Length, Long, Text) :- atom(Long), sub_atom(Long, 0, Length, _, Text).
turbo_text(_, _, Value, Value).

turbo_digits(So, Number) -->
    [Char], { atom_number(Char, Digit) },
    !,
    { More is 10 * So + Digit },
    turbo_digits(More, Number).
turbo_digits(Number, Number) --> [].

turbo_frontchar(Text, Char, Rest) :- var(Text), !, atom_concat(Char, Rest, Text).
turbo_frontchar(Text, Char, Rest) :- turbo_frontstr(1, Text, Char, Rest).

turbo_frontstr(Count, Text, Front, Rest) :-
    Count >= 0,
    sub_atom(Text, 0, Count, _, Front),
    sub_atom(Text, Count, _, 0, Rest).

turbo_fronttoken(Text, Token, Rest) :- var(Text), !, atom_concat(Token, Rest, Text).
turbo_fronttoken(Text, Token, Rest) :-
    atom_chars(Text, Chars),
    once(turbo_token(Taken, Chars, Left)),
    atom_chars(Front, Taken), Front = Token,
    atom_chars(Back, Left), Back = Rest.

turbo_token(Token) --> [Char], { char_type(Char, space) }, !, turbo_token(Token).
turbo_token([Char|Chars]) --> [Char], { char_type(Char, csymf) }, turbo_run(csym, Chars).
turbo_token(Token) -->
    turbo_run(digit, [Digit|Digits]),
    (   ['.'], turbo_run(digit, [Tenth|Rest])
    ->  { Fraction = ['.', Tenth|Rest] }
    ;   { Fraction = [] }
    ),
    { flatten([Digit, Digits, Fraction], Token) }.
turbo_token([Char]) --> [Char].

turbo_run(Type, [Char|Chars]) --> [Char], { char_type(Char, Type) }, !, turbo_run(Type, Chars).
turbo_run(_, []) --> [].

turbo_isname(Text) :-
    turbo_fronttoken(Text, Token, Rest),
    normalize_space(atom(''), Rest),
    sub_atom(Token, 0, 1, _, First),
    char_type(First, csymf),
    First \== '_'.

% Patterns has the most general call of each predicate of one database.
turbo_retract(Fact, Patterns) :- lists:member(Fact, Patterns), retract(Fact).

turbo_retractall(Fact, Patterns) :- forall(lists:member(Fact, Patterns), retractall(Fact)).

turbo_random(Limit, Number) :- Number is random(Limit).

turbo_str_char(Char, Char) :- atom_length(Char, 1).

turbo_str_int(Text, Number) :- turbo_str_real(Text, Number), integer(Number).

turbo_str_real(Text, Number) :- var(Text), !, format(atom(Text), '~w', [Number]).
turbo_str_real(Text, Number) :-
    normalize_space(atom(Trimmed), Text),
    atom_number(Trimmed, Value),
    turbo_whole(Value, Whole),
    Whole = Number.

turbo_upper_lower(Upper, Lower) :- var(Upper), !, upcase_atom(Lower, Upper).
turbo_upper_lower(Upper, Lower) :- var(Lower), !, downcase_atom(Upper, Lower).
turbo_upper_lower(Upper, Lower) :- downcase_atom(Upper, Same), downcase_atom(Lower, Same).

turbo_input(Call) :-
    functor(Call, Name, _),
    throw(error(permission_error(read, keyboard, Name), context(_, advice(keyboard)))).

turbo_unsupported(Call) :-
    functor(Call, Name, Arity),
    throw(error(existence_error(turbo_prolog_predicate, Name/Arity),
                context(_, advice(built_in)))).
