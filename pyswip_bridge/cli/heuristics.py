"""solve, when it is asked for a table of heuristics."""

from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import STATUSES, plot_path, print_json, write_whole
from pyswip_bridge.cli.working import working
from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.plot import plot
from pyswip_bridge.heuristics.table import compare_heuristics
from pyswip_bridge.heuristics.table_text import heuristics_text
from pyswip_bridge.language import _


def run(arguments: Namespace) -> int:
    _refuse_slips(arguments)
    path = arguments.plot and plot_path(arguments.plot)
    algorithms = [search["algorithm"] for search in choices.searches(arguments)]
    options = choices.problem_options(arguments) | {"timeout": choices.row_timeout(arguments)}
    with working(choices.timeout(arguments)):
        table = compare_heuristics(
            choices.one_statement(arguments),
            arguments.heuristic,
            algorithms,
            arguments.engine,
            starts=arguments.starts,
            lengths=arguments.lengths,
            seed=1 if arguments.seed is None else arguments.seed,
            max_expansions=arguments.max_expansions,
            **options,
        )
    if path:
        write_whole(path, plot(table))
    if arguments.json:
        print_json(table.to_json())
    else:
        print(heuristics_text(table))
    return max(STATUSES[row.status] for row in table.rows)


def _refuse_slips(arguments: Namespace) -> None:
    if not arguments.heuristic:
        raise InputError(_("--starts, --lengths, --seed and --plot go with --heuristic"))
    if arguments.seed is not None and arguments.starts is None and not arguments.lengths:
        raise InputError(_("--seed goes with --starts"))
    if arguments.program or arguments.answers != 1 or arguments.max_depth is not None:
        raise InputError(_("a table of heuristics takes no --program, --answers or --max-depth"))
