"""Breadth-first search that visits each state once."""

from collections import deque

from pyswip_bridge.native.common import Chain, unchain
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space


def solve(space: Space) -> Answers:
    """вширину/2, обход/4 and в_очередь/4"""
    queue: deque[tuple[Chain, Cost]] = deque([((space.start, None), 0)])
    seen = {space.start}
    while queue:
        path, g = queue.popleft()
        node = path[0]
        if space.is_goal(node):
            yield Answer(unchain(path), g)
        for child, cost in space.successors(node):
            if child not in seen:
                seen.add(child)
                queue.append(((child, path), g + cost))
