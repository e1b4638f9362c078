from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import STATUSES, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.search.text import result_text
from pyswip_bridge.tracing.solve import solve
from pyswip_bridge.verify.text import experiment_text


def run(arguments: Namespace) -> int:
    options = (arguments.starts, arguments.lengths, arguments.seed, arguments.plot)
    if choices.has_several_heuristics(arguments) or any(each is not None for each in options):
        from pyswip_bridge.cli import heuristics  # slow to import

        return heuristics.run(arguments)
    searches = choices.searches(arguments)
    with working(choices.timeout(arguments)):
        problem = choices.problem(arguments)
        results = [solve(problem, engine=arguments.engine, **search) for search in searches]
    if not arguments.json:
        names = [result.algorithm for result in results]
        print(experiment_text(results, names) if results[1:] else result_text(results[0]))
    elif results[1:]:
        rows = [{"algorithm": r.algorithm, **r.to_json(), "seconds": r.seconds} for r in results]
        print_json({"results": rows})
    else:
        print_json(results[0].to_json())
    return max(STATUSES[result.status] for result in results)
