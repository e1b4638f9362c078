"""Exercise 11.4: draw a situation of the blocks world."""

from collections.abc import Sequence


def show(situation: Sequence[Sequence[object]]) -> None:
    """отобр/1"""
    print("\n".join(picture(situation)))


def picture(situation: Sequence[Sequence[object]]) -> list[str]:
    """The lines of the picture. Each stack lists its top block first."""
    height = max(map(len, situation), default=0)
    padded = [
        [" "] * (height - len(stack)) + list(stack) for stack in situation
    ]
    levels = [
        "".join(f" {block} " for block in level)
        for level in zip(*padded, strict=True)
    ]
    return [*levels, "===" * len(situation)]
