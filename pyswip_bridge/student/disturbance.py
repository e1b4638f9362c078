"""A change to a student's own problem, so that a search can be seen on more than one run of it."""

import random
from typing import NamedTuple, TypeVar

Move = TypeVar("Move")
_RUNS_WITHOUT_SHORT_CUTS = 8  # its own moves nearly always settle a search by then
_RUNS_WITHOUT_DELAY = 4  # every search gets these; of the later ones, every other has a delay


class Disturbance(NamedTuple):
    """The moves come in another order, and the heuristic gives other numbers.

    What the first run fitted by chance, the disturbed ones are unlikely to fit as well.
    A state is given as its text. In Prolog, expansions.pl makes the same changes.
    """

    seed: int
    highest_estimate: int

    @property
    def short_cut_count(self) -> int:
        """Some puzzles have only one way to each state, so later runs add a move to each."""
        return 0 if self.seed <= _RUNS_WITHOUT_SHORT_CUTS else 1

    @property
    def delays_the_goal(self) -> bool:
        """Whether the goal gets an estimate too, so that it must wait its turn once it is found.

        If the last move is always a cheapest one, no other run shows when the goal is tested.
        """
        return self.seed > _RUNS_WITHOUT_DELAY and self.seed % 2 == 0

    def short_cuts(self, moves: list[Move], state: str) -> list[Move]:
        """Those of other states' moves that this state is to have as well."""
        return self._chance(state).sample(moves, min(self.short_cut_count, len(moves)))

    def shuffled(self, moves: list[Move], state: str) -> list[Move]:
        return self._chance(state).sample(moves, len(moves))

    def estimate(self, state: str, own: float) -> float:
        """A search may know its goal by an estimate of 0, so most runs keep that."""
        is_kept = own == 0 and not self.delays_the_goal
        return own if is_kept else self._chance(state).randint(1, self.highest_estimate)

    def _chance(self, state: str) -> random.Random:
        return random.Random(f"{self.seed} {state}")
