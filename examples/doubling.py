"""From 1 to 10 by adding one or doubling, under names that pyswip-bridge does not know."""


def onward(number):
    return [each for each in (number + 1, number * 2) if each <= 12]


def fewest_steps(first, last):
    trails = [[first]]
    while trails:
        trail = trails.pop(0)
        if trail[-1] == last:
            return trail
        trails += [[*trail, number] for number in onward(trail[-1])]
    return None


if __name__ == "__main__":
    print(fewest_steps(1, 10))
