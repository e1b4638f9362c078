from argparse import Namespace
from pathlib import Path

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import STATUSES, print_json
from pyswip_bridge.cli.working import working
from pyswip_bridge.errors import InputError
from pyswip_bridge.search.words import counted
from pyswip_bridge.tracing.trace import trace
from pyswip_bridge.views.steps import trace_lines
from pyswip_bridge.views.text import closing_lines


def run(arguments: Namespace) -> int:
    (search,) = choices.searches(arguments)
    if arguments.html and Path(arguments.html).suffix.lower() in (".pl", ".pro", ".py", ".csv"):
        raise InputError(f"--html would overwrite {arguments.html}; name an .html file")
    with working(choices.timeout(arguments)):
        problem = choices.problem(arguments)
        found = trace(problem, engine=arguments.engine, max_steps=arguments.max_steps, **search)
        if arguments.html:
            from pyswip_bridge.views.page import page  # highlighting is slow to import

            Path(arguments.html).write_text(page(found), encoding="utf-8")
    if arguments.json:
        print_json(found.to_json())
    elif arguments.html:
        remarks = closing_lines(found.result) if found.result.reason else []
        print(f"Wrote {counted(len(found), 'step')} to {arguments.html}", *remarks, sep="\n")
    else:
        print("\n".join(trace_lines(found)))
    return STATUSES[found.result.status]
