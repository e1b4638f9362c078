"""Water jugs: measure 2 litres with jugs of 4 and 3. A state is (big, small)."""

start = (0, 0)


def is_goal(state):
    return state[0] == 2


def successors(state):
    big, small = state
    options = [(4, small), (big, 3), (0, small), (big, 0)]
    for poured in (min(big, 3 - small), -min(small, 4 - big)):
        options.append((big - poured, small + poured))
    return [(option, 1) for option in options if option != state]
