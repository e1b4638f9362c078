"""What one student's program does to the check stays in that student's row."""

from pyswip_bridge.marking.search_part import SearchPart

RIGHT = """
вглубину1([X|P], [X|P]) :- цель(X).
вглубину1([X|P], R) :- после(X, Y), \\+ member(Y, [X|P]), вглубину1([Y,X|P], R).
"""


def test_a_fault_of_the_check_costs_the_class_one_review(cli, write, tmp_path, monkeypatch):
    real_mark = SearchPart.mark

    def faulty_mark(part, submission, texts, wishes):
        if texts[0].name.endswith("first.pl"):
            raise ValueError("our slip")
        return real_mark(part, submission, texts, wishes)

    monkeypatch.setattr(SearchPart, "mark", faulty_mark)
    write("first.pl", RIGHT)
    write("second.pl", RIGHT)
    first, second = cli("check", "11.1", tmp_path, "--json").json["results"]
    assert (first["verdict"], second["verdict"]) == ("review", "pass")
    assert "our slip" in first["message"]
