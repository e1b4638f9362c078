import random
from argparse import Namespace

from pyswip_bridge.cli.output import GOOD, page_path, print_json, write_whole
from pyswip_bridge.cli.working import progress
from pyswip_bridge.language import plural
from pyswip_bridge.quiz.page import quiz_page
from pyswip_bridge.quiz.text import quiz_text
from pyswip_bridge.quiz.variants import quiz

_SEEDS = 10**9  # too many for a student to try, and short enough for a teacher to type


def run(arguments: Namespace) -> int:
    html = arguments.html and page_path(arguments.html)
    # With a fixed default, any student could print the keys.
    seed = random.randrange(_SEEDS) if arguments.seed is None else arguments.seed
    with progress():
        made = quiz(arguments.algorithm, arguments.variants, seed)
    if html:
        write_whole(html, quiz_page(made))
    if arguments.json:
        print_json(made.to_json())
    elif html:
        print(
            plural(
                "Wrote {count} variant and its key to {file}; the seed is {seed}",
                "Wrote {count} variants and their keys to {file}; the seed is {seed}",
                len(made.variants),
                file=arguments.html,
                seed=seed,
            )
        )
    else:
        print(quiz_text(made))
    return GOOD
