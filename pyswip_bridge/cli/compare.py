from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import BAD, STATUSES, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.verify.compare import compare
from pyswip_bridge.views.text import comparison_text, experiment_text


def run(arguments: Namespace) -> int:
    searches = choices.searches(arguments)
    with working(choices.timeout(arguments)):
        problem = choices.problem(arguments)
        found = [compare(problem, **search) for search in searches]
    if not arguments.json:
        print(experiment_text(found) if found[1:] else comparison_text(found[0]))
    elif found[1:]:
        print_json({"results": [{"algorithm": c.python.algorithm, **c.to_json()} for c in found]})
    else:
        print_json(found[0].to_json())
    statuses = {STATUSES[comparison.verdict] for comparison in found}
    return BAD if BAD in statuses or problem.unsolvable else max(statuses)
