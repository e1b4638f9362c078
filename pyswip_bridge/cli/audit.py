from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import BAD, GOOD, LIMIT, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.heuristics.audit import Audit, audit_heuristic
from pyswip_bridge.heuristics.audit_text import audit_text, audits_text
from pyswip_bridge.heuristics.dominance import audit_heuristics


def run(arguments: Namespace) -> int:
    if choices.has_several_heuristics(arguments):
        return _run_several(arguments)
    timeout = choices.timeout(arguments)
    with working(timeout):
        problem = choices.problem(arguments)
        audit = audit_heuristic(problem, max_expansions=arguments.max_expansions, timeout=timeout)
    if arguments.json:
        print_json(audit.to_json())
    else:
        print(audit_text(audit))
    return _status(audit)


def _run_several(arguments: Namespace) -> int:
    with working(choices.timeout(arguments)):
        found = audit_heuristics(
            choices.one_statement(arguments),
            arguments.heuristic,
            max_expansions=arguments.max_expansions,
            **choices.problem_options(arguments),
        )
    if arguments.json:
        print_json(found.to_json())
    else:
        print(audits_text(found))
    return max(map(_status, found.audits.values()))


def _status(audit: Audit) -> int:
    return LIMIT if not audit.complete else GOOD if audit.admissible else BAD
