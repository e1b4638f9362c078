"""Program as users have it: the bridge's, with what it should know of the book and Turbo Prolog."""

from os.path import normcase
from typing import Any, Self

from pyswip_bridge.bridge import program
from pyswip_bridge.bridge.callbacks import Console
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologLoadError
from pyswip_bridge.files import PROLOG
from pyswip_bridge.readers.turbo.translate import is_turbo, translate


class _Console(Console):
    def read(self, path: str) -> str:
        text = super().read(path)
        return translate(text, path) if is_turbo(text) else text


class Program(program.Program):
    __doc__ = program.Program.__doc__
    console = _Console()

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
        if is_turbo(text):
            super().consult_text(translate(text, options.get("name") or "<text>"), **options)
            self.once("set_prolog_flag(double_quotes, atom)")  # in its queries too, "a" is a symbol
        else:
            self._consult_as_in_the_book(text, options)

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
        # Replacing the textbook's clauses is no slip.
        if normcase(PROLOG) not in normcase(message):
            super()._warn(message)


def _is_syntax_error(error: PrologLoadError) -> bool:
    match error.term:
        case Term("error", (Term("syntax_error"), _)):
            return True
    return False
