"""A right answer to jugs.toml."""

start = (0, 0)


def is_goal(state):
    return state[0] == 2


def successors(state):
    big, small = state
    to_small, to_big = min(big, 3 - small), min(small, 4 - big)
    poured = [(big - to_small, small + to_small), (big + to_big, small - to_big)]
    return [(4, small), (big, 3), (0, small), (big, 0), *poured]


def bfs(start):
    queue = [[start]]
    while queue:
        path = queue.pop(0)
        if is_goal(path[-1]):
            return path
        queue += [[*path, child] for child in successors(path[-1]) if child not in path]


def dfs(start):
    stack = [[start]]
    while stack:
        path = stack.pop()
        if is_goal(path[-1]):
            return path
        stack += [[*path, child] for child in successors(path[-1]) if child not in path]


if __name__ == "__main__":
    print(bfs(start))
    print(dfs(start))
