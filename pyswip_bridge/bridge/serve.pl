% The one predicate that Python calls.

% Collecting garbage in the calling thread keeps fork and exit safe.
:- set_prolog_gc_thread(false).
:- '$wrap_predicate'(system:halt(Status), bridge, _, _, throw(error(halt(Status), _))).
:- '$wrap_predicate'(system:thread_exit(Status), bridge, _, Exit,
                     ( nb_current(bridge_console, _) -> throw(error(halt(Status), _)) ; Exit )).
% An engine notices a signal only between two short sleeps.
:- '$wrap_predicate'(system:sleep(Time), bridge, _, Sleep, pyswip_bridge:nap(Time, Sleep)).

nap(Time, Sleep) :-
    (   number(Time), Time > 0.05
    ->  get_time(Now), End is Now + Time,
        repeat, get_time(Later), Left is End - Later,
        ( Left > 0.05 -> sleep(0.05), fail ; !, sleep(Left) )
    ;   call(Sleep)
    ).

%!  serve(+Request:string, -Reply:string) is nondet.
%   Reply holds the names of a goal's variables and then a row of values for each answer,
%   or the atom `error`, its term and its message; after the last answer it holds nothing.
serve(Request, Reply) :-
    catch(reply(Request, Reply), Error, error_reply(Error, Reply)).

reply(Text, Reply) :-
    decode(Text, Request, Variables),
    (   request(Request, Variables, Exports),
        flush_console,
        encode(Exports, Reply)
    ;   flush_console,
        encode([], Reply)
    ).

error_reply(Error, Reply) :-
    ignore(catch(flush_console, _, true)),
    describe(Error, Term, Message),
    exportable(Term, [], Export),
    encode([value(error), Export, value(Message)], Reply).

request(each(Program, Text)-Given, Variables, [value(Names), Row]) :-
    read_goal(Program, Text, Given, Goal, Names, Values),
    call(Program:Goal),
    exportable(Values, Variables, Row).
request(all(Program, Text)-Given, Variables, [value(Names)|Rows]) :-
    read_goal(Program, Text, Given, Goal, Names, Values),
    findall(Row, ( call(Program:Goal), exportable(Values, Variables, Row) ), Rows).
request(parse(Program, Text)-Given, Variables, [value([]), Export]) :-
    read_one(Program, Text, Term, Bindings),
    give(Given, Bindings),
    '$append'(Variables, Bindings, Named),
    exportable(Term, Named, Export).
request(prepare, _, [value([]), value(Id)]) :-
    open_console,
    thread_self(Self),
    thread_property(Self, id(Id)).
% The type-in module is where op/3 and term_to_atom/2 look for operators.
request(adopt-[Program, StackLimit], _, []) :-
    set_prolog_flag(stack_limit, StackLimit),
    '$set_typein_module'(Program),
    abolish_private_tables.
request(known-Program, _, [value([])|Known]) :-
    findall(value([Name, Arity]), known(Program, Name, Arity), Known).
request(retire, _, []) :-
    close_console.
request(interrupt-Ids, _, []) :-
    forall(( '$member'(Id, Ids), inner_engine(Id, Engine) ),
           catch(thread_signal(Engine, poll), _, true)).

inner_engine(Id, Id).
inner_engine(Id, Engine) :-
    catch(thread_property(Engine, thread(Thread)), _, fail),
    catch(thread_property(Thread, id(Id)), _, fail).

read_goal(Program, Text, Given, Goal, Names, Values) :-
    read_one(Program, Text, Goal, Bindings),
    give(Given, Bindings),
    shown(Bindings, Given, Names, Values).

give([], _).
give([[Name, Value]|Given], Bindings) :-
    (   memberchk(Name=Value, Bindings) -> true ; throw(bridge(unused(Name))) ),
    give(Given, Bindings).

shown([], _, [], []).
shown([Name=Value|Bindings], Given, Names, Values) :-
    (   ( string_code(1, Name, 0'_) ; memberchk([Name|_], Given) )
    ->  shown(Bindings, Given, Names, Values)
    ;   Names = [Name|MoreNames], Values = [Value|MoreValues],
        shown(Bindings, Given, MoreNames, MoreValues)
    ).

% read_term_from_atom/3 would ignore whatever follows a full stop.
read_one(Program, Text, Term, Bindings) :-
    read_term_from_atom(Text, Term, [module(Program), variable_names(Bindings)]),
    (   Term == end_of_file
    ->  throw(error(syntax_error(end_of_file), string(Text, 0)))
    ;   sub_atom_icasechk(Text, _, '.'), second_term(Program, Text, Place)
    ->  throw(error(syntax_error(end_of_clause_expected), string(Text, Place)))
    ;   true
    ).

second_term(Program, Text, Place) :-
    setup_call_cleanup(
        open_string(Text, Stream),
        ( read_term(Stream, _, [module(Program), syntax_errors(quiet)]),
          character_count(Stream, Place),
          \+ read_term(Stream, end_of_file, [syntax_errors(quiet)]) ),
        close(Stream)).

% Called by Program.predicates.
predicates(Program, Predicates) :-
    findall([Name, Arity], visible(Program, Name, Arity), Predicates).

visible(Program, Name, Arity) :-
    current_predicate(_, Program:Head),
    \+ '$get_predicate_attribute'(Program:Head, system, 1),
    functor(Head, Name, Arity).

known(Program, Name, Arity) :- visible(Program, Name, Arity).
known(_, Name, Arity) :- '$in_library'(Name, Arity, _).
known(_, Name, Arity) :- current_predicate(system:Name/Arity).
