"""What the page shows before any Python has started: its words, the book and the exercise."""

from pathlib import Path
from typing import Any

from pyswip_bridge.files import BOOK_PROBLEMS, PROLOG, read_text
from pyswip_bridge.lab.words import words
from pyswip_bridge.language import LANGUAGES, current_language, speaking, translated
from pyswip_bridge.marking import exercise as exercises
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm
from pyswip_bridge.tracing.remarks import with_remarks_translated


def contents(exercise: exercises.Exercise | None) -> dict[str, Any]:
    return {
        "language": current_language(),
        "languages": {language: _in_language(language) for language in LANGUAGES},
        "common": read_text(PROLOG / "common.pl"),  # the listings load it
        "exercise": exercise and _exercise(exercise),
    }


def _in_language(language: str) -> dict[str, Any]:
    with speaking(language):
        return {
            "words": words(),
            "problems": {name: translated(name) for name in BOOK_PROBLEMS},
            "algorithms": {name: _algorithm(each) for name, each in ALGORITHMS.items()},
        }


def _algorithm(algorithm: Algorithm) -> dict[str, Any]:
    title = f"{translated(algorithm.title)} ({translated(algorithm.source)})"
    files = [algorithm.prolog_file, algorithm.python_file]
    return {"title": title[0].upper() + title[1:], "files": dict(map(_listing, files))}


def _listing(path: Path) -> tuple[str, str]:
    return path.name, with_remarks_translated(read_text(path), path.suffix)


def _exercise(exercise: exercises.Exercise) -> dict[str, Any]:
    return {
        "statement": exercise.statement.strip(),
        "parts": [{"name": part.name, "points": part.points} for part in exercise.parts],
        "starters": {name: exercise.starter(name) + "\n" for name in exercises.LANGUAGES},
    }
