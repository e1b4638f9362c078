from argparse import Namespace
from itertools import cycle

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import BAD, STATUSES, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.verify.compare import compare
from pyswip_bridge.verify.text import comparison_text, experiment_text


def run(arguments: Namespace) -> int:
    searches = choices.searches(arguments)
    with working(choices.timeout(arguments)):
        problems = choices.problems(arguments)
        found = [compare(problem, **search) for search in searches for problem in problems]
    titles = [{"algorithm": comparison.python.algorithm} for comparison in found]
    if choices.has_several_heuristics(arguments):
        for title, heuristic in zip(titles, cycle(arguments.heuristic)):
            title["heuristic"] = heuristic
    if not arguments.json:
        names = [", ".join(title.values()) for title in titles]
        print(experiment_text(found, names) if found[1:] else comparison_text(found[0]))
    elif found[1:]:
        print_json({"results": [t | c.to_json() for t, c in zip(titles, found, strict=True)]})
    else:
        print_json(found[0].to_json())
    statuses = {STATUSES[comparison.verdict] for comparison in found}
    return BAD if BAD in statuses or found[0].python.problem.unsolvable else max(statuses)
