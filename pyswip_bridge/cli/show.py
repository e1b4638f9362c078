from argparse import Namespace

from pyswip_bridge.cli.output import GOOD
from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.views.listings import print_side_by_side


def run(arguments: Namespace) -> int:
    print_side_by_side(find_algorithm(arguments.algorithm))
    return GOOD
