from argparse import Namespace

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.output import STATUSES, page_path, print_json, write_whole
from pyswip_bridge.cli.working import working
from pyswip_bridge.language import plural
from pyswip_bridge.search.text import closing_lines
from pyswip_bridge.tracing.text import table_lines, trace_lines
from pyswip_bridge.tracing.trace import trace


def run(arguments: Namespace) -> int:
    (search,) = choices.searches(arguments)
    html = arguments.html and page_path(arguments.html)
    with working(choices.timeout(arguments)):
        problem = choices.problem(arguments)
        found = trace(problem, engine=arguments.engine, max_steps=arguments.max_steps, **search)
        if arguments.html:
            from pyswip_bridge.tracing.viewer.page import page  # highlighting is slow to import

            write_whole(html, page(found))
    if arguments.json:
        print_json(found.to_json())
    elif arguments.html:
        remarks = closing_lines(found.result) if found.result.reason or found.result.note else []
        wrote = plural(
            "Wrote {count:,} step to {file}",
            "Wrote {count:,} steps to {file}",
            len(found),
            file=arguments.html,
        )
        print(wrote, *remarks, sep="\n")
    else:
        print("\n".join(table_lines(found) if arguments.table else trace_lines(found)))
    return STATUSES[found.result.status]
