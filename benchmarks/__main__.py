"""python -m benchmarks --seed N [GROUP ...]"""

import argparse
import os
import platform
import subprocess
from importlib import import_module

GROUPS = ["bridge", "search", "commands", "wide", "waits", "viewer", "marking", "lab"]

parser = argparse.ArgumentParser(description="Time each row beside its peers, in one run.")
parser.add_argument(
    "groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; default all"
)
parser.add_argument("--seed", type=int, required=True)
arguments = parser.parse_args()
if unknown := set(arguments.groups) - set(GROUPS):
    parser.error(f"no such group: {unknown}")

prolog = subprocess.check_output(["swipl", "--version"], text=True).strip()
print(
    f"Seed {arguments.seed}; Python {platform.python_version()}; {prolog}; {os.cpu_count()} cores"
)
for group in arguments.groups or GROUPS:
    import_module(f"benchmarks.{group}").run(arguments.seed)
