"""A Prolog submission. The files beside this one do the Prolog part."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.callbacks import Function
from pyswip_bridge.bridge.program import LimitedProgram
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError, PrologError, PrologStackError, PrologTimeoutError
from pyswip_bridge.language import _
from pyswip_bridge.readers import names
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.prolog.demonstrations import Demonstrations
from pyswip_bridge.student.prolog.messages import outcome_of, predicate_name, refusal
from pyswip_bridge.student.prolog.printed import Flood, Printed
from pyswip_bridge.student.prolog.reports import (
    changed_call,
    record_of,
    signature_of,
    written_signature_of,
)
from pyswip_bridge.student.prolog.texts import Texts, standard_prolog
from pyswip_bridge.student.submission import (
    MAX_MEMORY,
    MAX_OUTPUT,
    Bounds,
    Call,
    Ended,
    Excerpt,
    Misfits,
    Outcome,
    OwnRun,
    Record,
    Routine,
    Signature,
    Space,
    Submission,
    Text,
    Verdict,
    located,
)

_MOST_SPACES = 20_000  # that one helper keeps, before it gives way to a fresh one
_USUAL_NAMES = [
    [role, name]
    for role, usual in [
        ("move", names.SUCCESSOR),
        ("goal", names.GOAL_TEST),
        ("estimate", names.HEURISTIC),
        ("start", names.START),
    ]
    for name in usual.predicates
]
_OWN_STACK = 2**29  # bytes; the user's own search may be a large one
_STUDENTS_STACK = 2**26  # small, so that an endless recursion is soon stopped


class PrologSubmission(Submission):
    """One helper can take one submission after another, each into modules of its own."""

    language = "prolog"
    _own_start = "kept"  # see signatures/3

    def __init__(self, is_own: bool = False) -> None:
        """The user's own program may take more memory, and print as much as it likes."""
        self._printed = Printed(float("inf") if is_own else MAX_OUTPUT)
        stack_limit = _OWN_STACK if is_own else _STUDENTS_STACK
        self.program = LimitedProgram(self._printed, memory=MAX_MEMORY, stack_limit=stack_limit)
        super().__init__(self.program.seconds_used)
        self._module = self.program.attach(Path(__file__).with_suffix(".pl"))
        self.is_reusable = True
        self._spaces: dict[tuple[int, int], tuple[int, Space]] = {}

    def load(self, texts: list[Text], context: str = "") -> None:
        sets_flags = any("prolog_flag" in each.text for each in texts)
        self.is_reusable = not sets_flags and len(self._spaces) < _MOST_SPACES
        self.cache = {}
        self.texts = Texts([])
        try:
            self.texts = Texts(texts)  # Turbo Prolog may be refused here
            found = self.ask(
                "load_submission(Files, Context, Usual, Found)",
                Files=[[name, wire.source(text)] for name, text in self.texts.by_name.items()],
                Context=wire.source(standard_prolog(Text("", context))),
                Usual=_USUAL_NAMES,
            )["Found"]
        except PrologError as error:
            raise Ended(Verdict.ERROR, refusal(error, self.texts.by_name)) from None
        self.demonstrations = Demonstrations(self._propose, self.texts)
        self._predicates = {predicate_name(each[0]): each[0] for each in found}
        self.defined = list(self._predicates)
        self._routines = [
            Routine(
                predicate_name(predicate),
                frozenset(map(predicate_name, reached)),
                loops="loops" in traits,
                stores="stores" in traits,
                source=tuple(self.texts.excerpt(*rule) for rule in rules),
            )
            for predicate, reached, traits, rules in found
            if "rules" in traits
        ]
        self._printed.take()

    def routines(self) -> list[Routine]:
        return self._routines

    def run_in_place(self) -> list[OwnRun]:
        return self.demonstrations.runs()

    def further_run(self, run: OwnRun, disturbance: Disturbance) -> OwnRun | None:
        return self.demonstrations.further_run(run, disturbance)

    def held_run(self, run: OwnRun, path: list[State]) -> OwnRun | None:
        return self.demonstrations.held_run(run, path)

    def fails_in_place(self, loop: Term, start: State) -> bool:
        """Whether its demonstrations call that Name/Arity on the start, and get no answer."""
        goal = "( failed_call(Loop, Start) -> Found = 1 ; Found = 0 )"
        return bool(self.ask(goal, Loop=loop, Start=start)["Found"])

    def signatures(self, routine: Routine) -> list[list[Signature]]:
        groups = self._propose(
            "signatures(Predicate, Start, Found)",
            Predicate=self._predicates[routine.name],
            Start=self._own_start,
        )
        return [[*map(signature_of, group)] for group in groups]

    @contextmanager
    def from_our_start(self) -> Iterator[None]:
        """Meanwhile, signatures put our start in the place of any that a clause spells out."""
        self._own_start = "replaced"
        try:
            yield
        finally:
            self._own_start = "kept"

    def written_signatures(self, call: str) -> list[Signature]:
        goal = "written_signatures(Text, Names, Signatures), Found = [Names, Signatures]"
        try:
            variables, found = self._propose(goal, Text=wire.source(call))
        except PrologError as error:
            raise InputError(_("{call} is no call: {error}", call=call, error=error)) from None
        return [written_signature_of(each, variables) for each in found]

    def _propose(self, goal: str, **given: Any) -> Any:
        """The value of Found in a goal whose answer depends on what the task has promised."""
        promise = "promise_book_names(IsPromised)"
        given["IsPromised"] = self.are_book_names_promised
        return self.ask(f"{promise}, {goal}", **given)["Found"]

    def misfits(self, call: Call, space: Space, bounds: Bounds) -> Misfits:
        try:
            found = self.ask(
                "misfits(Signature, Roles, Job, Predicates, Mended)",
                Signature=call.signature.handle,
                Roles=call.roles,
                Job=[self._number_of(space), [*bounds]],
            )
        except PrologStackError:  # as in a plain run, which reports it
            return Misfits([])
        mended = [changed_call(call, each) for each in found["Mended"]]
        return Misfits([*map(predicate_name, found["Predicates"])], *mended)

    def without_each_cut(self, call: Call) -> list[tuple[Excerpt, Call]]:
        found = self.ask("without_each_cut(Number, Found)", Number=call.signature.handle)["Found"]
        return [
            (self.texts.excerpt(file, offset, offset + 1), changed_call(call, signature))
            for (file, offset), signature in found
        ]

    def run(self, call: Call, space: Space, bounds: Bounds) -> Record:
        try:
            return self._try_each(call, [(space, bounds)])[0]
        except Ended:
            if not (space.more and self.deadline.has_passed()):
                raise
            self.allow(self.seconds)  # the steps up to here are still wanted
            return self._record("time", "", self.ask("report(Report)")["Report"])

    def run_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> Iterator[Record]:
        """A record for each job. A query costs more than most runs, so ever more go into one."""
        done = 0
        while done < len(jobs):
            records = self._try_each(call, jobs[done : 4 * done + 8])
            done += len(records)
            yield from records

    def _try_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> list[Record]:
        more = jobs[0][0].more and Function(jobs[0][0].more)
        try:
            reports = self.ask(
                "run_each(Signature, Roles, More, Jobs, Reports)",
                Signature=call.signature.handle,
                Roles=call.roles,
                More=more.closure if more else "none",
                Jobs=[[self._number_of(space), [*bounds]] for space, bounds in jobs],
            )["Reports"]
        except PrologStackError:
            reports = [["endless", "", self.ask("report(Report)")["Report"]]]
        except PrologError as error:
            reports = [[Term("refused", refusal(error)), "", [0, [], [], "nowhere"]]]
        return [self._record(*report) for report in reports]

    def _number_of(self, space: Space) -> int:
        """The number under which the helper keeps the space, for the whole class."""
        key = id(space.table), space.max_depth
        if key not in self._spaces:
            given = Term("given", space.start, space.target, [*space.before], space.max_depth)
            self.ask(
                "add_space(N, Table, Given)", N=len(self._spaces), Table=space.table, Given=given
            )
            self._spaces[key] = len(self._spaces), space  # kept, so that its id stays its own
        return self._spaces[key][0]

    def _record(self, ending: Any, printed: str, report: list[Any]) -> Record:
        return record_of(self.texts, ending, self._printed.take() + printed, report)

    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        try:
            endings = self.ask(
                "apply_to(Name, Rows, Most, Limit, Endings)",
                Name=name,
                Rows=rows,
                Most=bounds.answers,
                Limit=bounds.inference_limit,
            )["Endings"]
        except PrologError as error:
            raise Ended(Verdict.ERROR, refusal(error)) from None
        return [*map(outcome_of, endings)], self._printed.take()

    def run_with_lines(self, goal: Term) -> Outcome:
        """How the search for all the goal's answers ends. An error is given with its line."""
        found = self.ask("run_with_lines(Goal, Ending, Place)", Goal=goal)
        outcome = outcome_of(found["Ending"])
        line, file = self.texts.line_at(found["Place"])
        return outcome._replace(error=located(outcome.error, line, file))

    def ask(self, goal: str, **given: Any) -> dict[str, Any]:
        timeout = self.deadline.seconds_left()
        try:
            if timeout <= 0:
                raise PrologTimeoutError()
            answer = self.program.once(f"'{self._module}':({goal})", timeout=timeout, **given)
        except PrologTimeoutError:
            self.is_reusable = False
            raise self.late() from None
        except Flood:
            self.is_reusable = False
            raise self.flooded() from None
        except PrologError as error:
            if error.term == "flooded":
                raise self.flooded() from None
            if error.term is None:  # it is the helper that failed, and not the goal
                self.is_reusable = False
                raise self.crashed() from None
            raise
        if answer is None:  # our goals always succeed, so this is no fault of the submission's
            self.is_reusable = False
            raise Ended(Verdict.REVIEW, _("the check could not follow this file; read the code"))
        return answer

    def close(self) -> None:
        self.is_reusable = False
        self.program.close()
