import random

import networkx as nx
import pytest

from pyswip_bridge import InputError, compare, load_problem, solve


@pytest.mark.parametrize(
    "text",
    [
        "a,b,1.5\nb,c,1000\n",
        "from,to,cost\r\na,b,1.5\r\nb,c,1000",
        "sep=;\nRoads, km\n\nОткуда;Куда;Цена\na;b;1,5\n;;\nb;c;1 000\n",
        "Roads\nHere\tThere\tMiles\na\tb\t1.5\nb\tc\t1e3\n",
        'Cost (km),Note,Target,Source,\n"1,5",old,b,a,\n1000,,c,b,\n',
        '# roads\n a , b , 1.500\n"b", "c", "1,000.00"\n',
        "Roads, km\nBy bus, 2020\na;b;1,5\nb;c;1000,0\n",
        "a,\tb,\t1.5\nb,\tc,\t1000\n",
        '"a"\t"b"\t"1,5"\n"b"\t"c"\t"1000"\n',
        'a,"x;y",9\n"x;y","p|q",9\na,b,1.5\n"b",c,1000\n',
        "a|b|1,5\nb|c|1000\nc|Paris, TX|2\n",
        "from,to,cost,note\na,b,1.5,old; slow\nb,c,1000,new; fast\n",
        "id;from;to;minutes\n;a;b;1,500\n;b;c;1.000,0\n",
    ],
)
def test_as_people_save_it(write, text):
    result = solve(load_problem(write("r.csv", text, "cp1251"), start="a", goal="c"))
    assert result.answers == [(["a", "b", "c"], 1001.5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,1\nb,c,-2", "r.csv:2: the cost -2 is negative"),
        ("a,b,far\nb,c,2", "r.csv:1: the cost 'far' is not a number"),
        ("a,b,1\nb,c,nan", "r.csv:2: the cost 'nan' is not a number"),
        ("a,b,1\nb,c", "r.csv:2: the cost is missing"),
        ("a,b,1\nc", "r.csv:2: an arc needs two nodes"),
        ("a;b;1,250", "r.csv:1: the cost 1,250 may be a fraction or thousands"),
        ("from,to,cost\na,b,1,5", "r.csv:2: 4 cells under 3 headings"),
        ("a,b,1,5", "r.csv:1: 4 columns"),
        ("from,to,hours,fare\na,b,1,5", "hours and fare both hold numbers"),
        ("", "no arcs"),
        ("a,b\0", "NUL"),
        ("from,to,time\na,b,5 min", "r.csv:2: the cost '5 min' is not a number"),
        ("a;b;900\nb;c;1.000", "r.csv:2: the cost 1.000 may be a fraction or thousands"),
        ("a,Клин\nклин.,b", "r.csv:2: is 'клин.' the same as 'Клин' on line 1"),
        ('a,"b\nb,c', "r.csv:2: .* line break"),
    ],
)
def test_what_is_unclear_is_named(write, text, message):
    with pytest.raises(InputError, match=message):
        load_problem(write("r.csv", text), start="a", goal="b")


def test_names_stay_text(write):
    path = write("r.csv", 'X,"it\'s, ok"\n"it\'s, ok",halt.\nhalt.,007\n007,7')
    comparison = compare(load_problem(path, start="X", goal="7"))
    assert comparison.prolog.path == comparison.python.path == ["X", "it's, ok", "halt.", "007", 7]


def test_a_misspelt_estimate_is_named(write):
    estimates = write("h.csv", "home,1\nscool,0")
    with pytest.raises(InputError, match=r"h.csv:2: scool .* did you mean school"):
        load_problem(
            write("r.csv", "home,school"), start="home", goal="school", heuristic=estimates
        )


def test_a_hundred_thousand_arcs(write):
    chance = random.Random(4)
    arcs = [
        (chance.randrange(20_000), chance.randrange(20_000), chance.randint(1, 99))
        for _ in range(100_000)
    ]
    path = write("big.csv", "".join(f"{a},{b},{cost}\n" for a, b, cost in arcs))
    comparison = compare(load_problem(path, start=0, goal=1), "a-star", timeout=None)
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(arcs)
    assert (comparison.verdict, comparison.prolog.cost) == (
        "agree",
        nx.dijkstra_path_length(graph, 0, 1),
    )


@pytest.mark.parametrize(
    "text",
    ["№;Откуда;Куда\n1;a;b\n2;b;c\n9;a;c", "a,c\nstart,end\na,b\nb,c", "start,end\nend,a\na,c"],
)
def test_no_row_or_column_is_mistaken(write, text):
    assert solve(load_problem(write("r.csv", text), start="a", goal="c")).answers == [
        (["a", "c"], 1)
    ]


def test_a_name_may_start_like_a_comment(write):
    path = write("r.csv", "# rooms\n#hall,exit,1\nhall,#1,2\n#1,exit,3\nhall,exit,9\n")
    assert solve(load_problem(path, start="hall", goal="exit")).path == ["hall", "#1", "exit"]


def test_a_cyrillic_letter_in_place_of_a_latin_one(write):
    path = write("r.csv", "a,c,1\n\N{CYRILLIC SMALL LETTER ES},d,1\na,d,9\n")
    with pytest.raises(InputError, match=r"r\.csv:2: .* looks like 'c' on line 1"):
        load_problem(path, start="a", goal="d")
