import math
import pickle
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyswip_bridge import ConversionError, Program, String, Term, Var, parse_term, prolog_text
from pyswip_bridge.bridge.operators import USUAL, Style
from pyswip_bridge.bridge.terms import flatten

AWKWARD = [
    "[]",
    "{}",
    "",
    "-",
    ",",
    "|",
    ".",
    ":-",
    "\\+",
    "is",
    "a\0b",
    "\1",
    "'",
    '"',
    "\\",
    "😀",
]
names = st.text() | st.sampled_from(AWKWARD)
leaves = st.one_of(
    names,
    names.map(String),
    st.integers(),
    st.integers(-(10**40), 10**40),
    st.floats(allow_nan=False),
    st.fractions().filter(lambda number: number.denominator > 1),
    st.sampled_from([Var("X"), Var("Y")]),
)
terms = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=12)
        | st.builds(lambda name, args: Term(name, *args), names, st.lists(inner, max_size=3))
        | st.builds(Term, st.just("[|]"), inner, leaves)
    ),
    max_leaves=25,
)


def exactly(value):
    return [(type(part), repr(part)) for part in flatten(value)]


@pytest.fixture(scope="module")
def echo():
    program = Program()
    return lambda value: program.once("Out = In", In=value)["Out"]


@settings(max_examples=400)
@given(terms)
def test_any_term_comes_back_unchanged(echo, term):
    assert exactly(echo(term)) == exactly(term)


@settings(max_examples=400)
@given(terms)
def test_printed_terms_read_back(term):
    assert exactly(parse_term(prolog_text(term))) == exactly(term)


def test_the_usual_operators_are_prologs_own(program):
    own = Style(tuple(each.values()) for each in program.all("current_op(Priority, Type, Name)"))
    assert USUAL.infix.items() <= own.infix.items()
    assert USUAL.prefix.items() <= own.prefix.items()


def test_each_operator_reads_back_as_an_operand(program):
    atoms = [each["Name"] for each in program.all("current_op(_, _, Name)")]
    for operand in [*atoms, "{}", Term("{}", "a")]:
        for name in ("-", "\\+", ":-", "=", ",", "mod"):
            for term in (Term(name, operand), Term(name, operand, operand)):
                assert program.parse(prolog_text(term)) == term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("отец(иван,[пётр,1])", Term("отец", "иван", ["пётр", 1])),
        ("f(1,'1')", Term("f", 1, "1")),
        ('"да"', String("да")),
        ("[a|b]", Term("[|]", "a", "b")),
        ("a=b", Term("=", "a", "b")),
        ("'a\\x0\\b'", "a\0b"),
        ("9223372036854775808", 2**63),
        ("1r3", Fraction(1, 3)),
        ("é(a)", Term("é", "a")),
        ("f()", Term("f")),
        ("'[]'", "[]"),
        ("[]", []),
        ("-1.0Inf", -math.inf),
        ("1-(2-3)", Term("-", 1, Term("-", 2, 3))),
        ("1- -1", Term("-", 1, -1)),
    ],
)
def test_conversion_table(program, text, value):
    assert exactly(program.once(f"X = ({text})")["X"]) == exactly(value)
    assert prolog_text(value) == text


@pytest.mark.parametrize(
    "value",
    [10**5000, [-(10**5000)] * 10, Fraction(10**5000, 3), ["a", "b'"] * 9, ["a", "б"] * 9],
    ids=["integer", "integers", "rational", "quoted atoms", "atoms"],
)
def test_large_values(echo, value):
    assert echo(value) == value


def test_nan_tuples_and_booleans(echo):
    assert math.isnan(echo(math.nan))
    assert echo((1, (True, False))) == [1, ["true", "false"]]


def test_a_million_items(echo):
    items = list(range(1_000_000))
    assert echo(items) == items


def test_deep_terms_convert_print_compare_and_hash(child):
    code = """
        program = Program()
        for wrap in (lambda t: Term("s", t), lambda t: Term("f", [t]), lambda t: Term("[|]", 1, t)):
            term = 0
            for _ in range(100_000):
                term = wrap(term)
            back = program.once("Y = X", X=term)["Y"]
            print(back == term, hash(back) == hash(term), back != wrap(term), len(repr(back)))
    """
    assert child(code).splitlines() == [f"True True True {n}" for n in (300001, 500001, 200003)]


def test_variables_keep_their_sharing(program):
    first, second, third = program.once("X = f(Y,Y,_)")["X"].args
    assert isinstance(first, Var)
    assert first == second != third
    assert program.once("X = f(1, Z)", X=Term("f", first, first)) == {"Z": 1}


def test_constraints_come_out_and_go_back(program):
    variable = program.once("dif(X, a)")["X"]
    assert variable.constraints == (Term("dif", variable, "a"),)
    assert program.all("member(X, [a, b]), Y = X", X=variable) == [{"Y": "b"}]


def test_each_answer_has_its_own_constraints(program):
    program.consult_text(":- use_module(library(clpfd)).")
    answers = program.all("member(N, [2, 3]), X in 1..N")
    assert [len(program.all("label([X])", X=answer["X"])) for answer in answers] == [2, 3]


def test_strings_are_not_atoms():
    assert len({String("a"), "a", String("a")}) == 2


def test_dicts_cross_both_ways(program):
    nested = {"a": [1, {"b": Term("f", {2: String("c")})}], "да": {}}
    assert program.once("X = Given", Given=nested) == {"X": nested}
    assert program.once("X = D.a, is_dict(D, Tag)", D={"a": 1}) == {"X": 1, "Tag": "py"}
    point = program.once("P = point{y:2, x:1}")["P"]
    assert (point, prolog_text(point)) == ({"x": 1, "y": 2}, "point{x:1,y:2}")
    assert program.once("P = point{x:X, y:_}", P=point) == {"X": 1}
    found = program.once("dif(Y, a), D = _{k:Y}")
    assert found["D"]["k"].constraints == (Term("dif", found["Y"], "a"),)
    term = Term("f", point)
    assert {term} == {pickle.loads(pickle.dumps(term))} != {Term("f", dict(point))}


def test_a_dict_that_contains_itself_is_refused(echo):
    cyclic = {}
    cyclic["self"] = cyclic
    with pytest.raises(ConversionError, match="cyclic"):
        echo(cyclic)


def test_terms_match_and_pickle():
    match pickle.loads(pickle.dumps(Term("c", 1, [Var("X")]))):
        case Term("c", (x, [Var(name)])):
            found = x, name
    assert found == (1, "X")


@pytest.mark.parametrize(
    ("value", "named"),
    [({(1,): 1}, "keys"), ([None], "NoneType"), (Term(1), "name"), ("\ud800", "surrogate")],
)
def test_what_cannot_go_in_is_named(echo, value, named):
    with pytest.raises(ConversionError, match=named):
        echo(value)


@pytest.mark.parametrize(
    ("goal", "named"), [("current_output(S)", "stream"), ("X = [](a)", "no Python form")]
)
def test_what_cannot_come_out_is_named(program, goal, named):
    with pytest.raises(ConversionError, match=named):
        program.once(goal)


def test_cycles_are_refused(child):
    code = """
        loop = []
        loop += [loop, loop]
        for goal, given in [("X = [a|X]", {}), ("X = f(X, _)", {}), ("X = _", {"X": loop})]:
            try:
                Program().all(goal, **given)
            except PrologError as error:
                print("cyclic" in str(error))
    """
    assert child(code).split() == ["True"] * 3


def test_numpys_numbers_and_truth_values(echo):
    values = [numpy.float32(0.5), numpy.uint8(200), numpy.True_, numpy.False_]
    assert echo(values) == [0.5, 200, "true", "false"]


def test_floats_cross_whole_whatever_their_format(program):
    assert program.once("set_prolog_flag(float_format, '~2f'), X is pi") == {"X": math.pi}


@given(terms)
def test_any_term_pickles(term):
    wrapped = Term("f", term, (1, [2]))
    copy = pickle.loads(pickle.dumps(wrapped))
    assert (exactly(copy), copy.args[1]) == (exactly(wrapped), (1, [2]))


def test_a_long_partial_list_pickles(program):
    partial = program.once("numlist(1, 1000, _L), append(_L, T, X), dif(T, a)")["X"]
    copy = pickle.loads(pickle.dumps(partial))
    assert copy == partial
    assert len(flatten(copy)[-1].constraints) == 1


def test_characters_that_turn_text_round(program):
    atoms = [f"a{chr(code)}b" for code in [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]]
    for value in (atoms, atoms[0], String(atoms[0]), Term(atoms[0], 1)):
        assert program.once("Y = X", X=value) == {"Y": value}
