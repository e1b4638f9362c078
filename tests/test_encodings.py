"""Files in older encodings, with little in them to tell which."""

from itertools import pairwise
from pathlib import Path

import pytest

from pyswip_bridge import InputError, load_problem, solve
from pyswip_bridge.files import read_text, stray_character_note

ENGLISH = (Path(__file__).parents[1] / "examples" / "river.pl").read_text("utf-8")
RUSSIAN = ["cp1251", "cp866", "koi8-r", "utf-8", "utf-16", "utf-16-le"]


@pytest.mark.parametrize("encoding", RUSSIAN)
@pytest.mark.parametrize("text", ["s(дом, парк).\n", "Тверь;Клин;80\n", ENGLISH + "% берег\n"])
def test_a_few_russian_words(write, text, encoding):
    assert read_text(write("f.pl", text, encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "utf-8"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.csv", "А;Б;1\nБ;В;2\n"),
        ("f.pl", "s(а, б).\ns(б, в).\n"),
        ("f.pl", "s('А', 'Б'). % А\n"),
        ("f.pl", "s(а, б).\ngo(Х, У) :- s(Х, У).\n"),
        ("f.pl", ENGLISH + "s(а, b)."),
    ],
)
def test_lone_letters(write, name, text, encoding):
    assert read_text(write(name, text, encoding)) == text


@pytest.mark.parametrize("clause", ["move(а, t).", "move(Х, У) :- road(Х, У).", "in(Х, [Х|_])."])
def test_lone_letters_of_koi8_are_not_read_in_the_other_case(write, clause):
    text = f"start(s). goal(t).\nmove(s, x). move(x, t).\n{clause}\n"
    path = write("f.pl", text, "koi8-r")
    with pytest.raises(InputError, match=r"several ways.*\(cp1251\).*\(koi8-r\).*--encoding"):
        read_text(path)
    assert read_text(path, "koi8-r") == text


def lettered(line, letters):
    return "".join(line.format(*arc) for arc in pairwise(letters))


LINES = [("f.csv", "{};{};1\n"), ("f.pl", "s('{}', '{}').\n"), ("f.py", "road('{}', '{}')\n")]
FIRST_LETTERS = ["аб", "абв", "АБВ", "вагб", "АБВГДЕЖЗИК", "абс"]


@pytest.mark.parametrize(("name", "line"), LINES)
@pytest.mark.parametrize("letters", FIRST_LETTERS)
def test_nodes_lettered_in_koi8_are_not_read_as_other_letters(write, name, line, letters):
    path = write(name, text := lettered(line, letters), "koi8-r")
    with pytest.raises(InputError, match=rf"'{' '.join(letters[:3])}' \(koi8-r\).*--encoding"):
        read_text(path)
    assert read_text(path, "koi8-r") == text


@pytest.mark.parametrize(("name", "line"), LINES)
@pytest.mark.parametrize("letters", [*FIRST_LETTERS, "БВГ", "КЛМН", "МТБ", "ху", "АБВЮЯ"])
def test_nodes_lettered_in_cp1251_are_read(write, name, line, letters):
    text = lettered(line, letters)
    assert read_text(write(name, text, "cp1251")) == text


@pytest.mark.parametrize("name", ["a\0.pl", "\ud800.pl"])
def test_a_name_that_no_file_can_have_is_refused(name):
    with pytest.raises(InputError, match="cannot read"):
        read_text(name)


def test_western_names(write):
    path = write("roads.csv", "München;Nürnberg;170\nNürnberg;Köln;410\n", "cp1252")
    assert solve(load_problem(path, start="München", goal="Köln")).cost == 580


def test_a_tie_is_refused_with_both_readings(write):
    path = write("roads.csv", "Århus;Málaga;71\n", "cp1252")
    with pytest.raises(InputError, match=r"several ways.*'Århus Málaga'.*--encoding"):
        read_text(path)
    assert read_text(path, "cp1252") == "Århus;Málaga;71\n"


def test_a_doubt_about_comments_alone_refuses_nothing(write):
    path = write("g.pl", "% Århus Málaga\ns(a, b). /* Århus */\n", "cp1252")
    assert "\ns(a, b). /* " in read_text(path)


@pytest.mark.parametrize(
    ("text", "line", "named"),
    [
        ("a.\nkolor(paj¹k).", 2, "line 2 has the character '¹' (U+00B9)"),
        ("p :- % шаг\n  a, Н\n\n  b.", 4, "line 2 has the character 'Н' (U+041D)"),
        ("шаг(А, Б) :- Б is А – 1.", 1, "line 1 has the character '–' (U+2013)"),
    ],
)
def test_an_odd_character_near_a_syntax_error_is_named(text, line, named):
    assert named in stray_character_note(text, line)


@pytest.mark.parametrize("text", ["шаг(А Б).", "p('№' a). % –", "p(¹).\nq.\nr(a b)."])
def test_a_character_that_is_not_to_blame_is_not_named(text):
    assert stray_character_note(text, text.count("\n") + 1) == ""
