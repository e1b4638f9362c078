from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import BAD, GOOD, LIMIT, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.verify.audit import audit_heuristic
from pyswip_bridge.views.audit_text import audit_text


def run(arguments: Namespace) -> int:
    timeout = choices.timeout(arguments)
    with working(timeout):
        problem = choices.problem(arguments)
        audit = audit_heuristic(problem, max_expansions=arguments.max_expansions, timeout=timeout)
    if arguments.json:
        print_json(audit.to_json())
    else:
        print(audit_text(audit))
    return LIMIT if not audit.complete else GOOD if audit.admissible else BAD
