"""Program as users have it: the bridge's, with what it should know of the book."""

from typing import Any, Self

from pyswip_bridge.bridge import program
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologLoadError
from pyswip_bridge.files import PROLOG
from pyswip_bridge.readers.turbo import turbo_prolog_advice


class Program(program.Program):
    __doc__ = program.Program.__doc__

    @classmethod
    def textbook(cls, problem: str | None = "tree", **options: Any) -> Self:
        """Every listing, the puzzle's go/3, change/4 and dist/3, and one example problem.

        A после, цель or h that is consulted later replaces the example's.
        """
        files = [*sorted(PROLOG.glob("*.pl")), PROLOG / "problems" / "puzzle_moves.pl"]
        if problem:
            files.append(PROLOG / "problems" / f"{problem}.pl")
        book = cls(**options)
        book.once("ensure_loaded(Files)", Files=[*map(str, files)])
        return book

    def consult_text(self, text: str, **options: Any) -> None:
        try:
            self._consult_as_in_the_book(text, options)
        except PrologLoadError as error:
            if turbo := turbo_prolog_advice(text):
                line, advice = turbo
                message = f"{error.file}:{line}:1: {advice}"
                raise PrologLoadError(message, error.term, error.file, line, 1) from None
            raise

    def _consult_as_in_the_book(self, text: str, options: dict[str, Any]) -> None:
        """The book writes "not X". That becomes an operator only for a text that needs it."""
        try:
            return super().consult_text(text, **options)
        except PrologLoadError as error:
            if not _is_syntax_error(error) or self.once("current_op(_, fy, not)") is not None:
                raise
        self.once("op(900, fy, not)")
        try:
            super().consult_text(text, **options)
        except PrologLoadError as error:
            if _is_syntax_error(error):
                self.once("op(0, fy, not)")
            raise

    def _warn(self, message: str) -> None:
        if str(PROLOG) not in message:  # replacing the textbook's clauses is no slip
            super()._warn(message)


def _is_syntax_error(error: PrologLoadError) -> bool:
    match error.term:
        case Term("error", (Term("syntax_error"), _)):
            return True
    return False
