"""Turn an answer's outcomes into a mark and an explanation."""

from dataclasses import dataclass, field
from typing import Any, Literal

from melonlab.grading import probe
from melonlab.grading.comparing import close
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.plain import plain
from melonlab.grading.protocol import Outcome
from melonlab.grading.wording import brief, difference, dressed, indented

Status = Literal["right", "wrong", "not started"]
SIGNS: dict[Status, str] = {"right": "✓", "wrong": "✗", "not started": "○"}


@dataclass(frozen=True)
class Mark:
    """An exercise is worth one mark, which needs every case right."""

    name: str
    status: Status
    summary: str
    details: list[str] = field(default_factory=list)
    cause: str = ""  # in words that are the same for everyone who went wrong in this way

    @property
    def score(self) -> int:
        return int(self.status == "right")

    def __str__(self) -> str:
        headline = f"{SIGNS[self.status]} {self.name}: {self.summary}"
        return "\n".join([headline, *indented(self.details)])


def mark(exercise: Exercise, cases: list[Case], outcomes: list[Outcome]) -> Mark:
    name, last = exercise.name, outcomes[-1]
    if "forbidden" in last:
        detail = f"It calls {last['forbidden']}. This exercise asks you to write that part."
        return Mark(name, "wrong", "uses a ready-made answer", [detail], "A ready-made answer.")
    if "stopped" in last:
        inputs = _inputs(exercise, cases[len(outcomes) - 1])
        advice = "Look for a loop whose condition never turns false."
        return Mark(name, "wrong", last["stopped"], [*inputs, advice], "An endless loop.")
    if unstarted := next((o["unstarted"] for o in outcomes if "unstarted" in o), None):
        if unstarted != name:
            return Mark(name, "not started", f"needs {unstarted}, which is not started")
        if all("unstarted" in outcome for outcome in outcomes):
            return Mark(name, "not started", "not started")

    references = [exercise.reference(*case) for case in cases]
    expected = plain(references)
    right = [_is_right(exercise, *row) for row in zip(outcomes, expected, cases, strict=True)]
    summary = f"{sum(right)} of {len(cases)} cases"
    if all(right):
        return Mark(name, "right", summary)

    first = right.index(False)
    details = _inputs(exercise, cases[first]) + _result(
        exercise, outcomes[first], references[first]
    )
    if all(outcome.get("value", 0) is None for outcome in outcomes):
        advice = "The function returned None. Does it end in `return`? Printing is not enough."
        return Mark(name, "wrong", summary, [*details, advice], advice)
    likenesses = [
        (m, _likeness(exercise, m, cases, outcomes, expected, right)) for m in exercise.mistakes
    ]
    mistake, alike = max(likenesses, key=lambda pair: (pair[1][first], sum(pair[1])))
    if all(alike) and mistake.planted:
        return Mark(name, "not started", "not started, or the bug is still there", details)
    if all(alike):
        return Mark(name, "wrong", summary, [*details, mistake.message], mistake.message)
    if alike[first] and not mistake.planted and _is_telling(outcomes[first], alike):
        details.append(f"A guess at the cause: {mistake.message}")
    return Mark(name, "wrong", summary, details)


def _is_telling(outcome: Outcome, alike: list[bool]) -> bool:
    """Is a partial likeness more than chance? Any two wrong yes-or-no answers are alike."""
    return not isinstance(outcome.get("value"), bool) and sum(alike) > len(alike) / 2


def _is_right(exercise: Exercise, outcome: Outcome, expected: Any, case: Case) -> bool:
    if "value" not in outcome:
        return False
    if exercise.same(outcome["value"], expected):
        return True
    return exercise.also_right is not None and exercise.also_right(outcome["value"], *case)


def _likeness(
    exercise: Exercise,
    mistake: Mistake,
    cases: list[Case],
    outcomes: list[Outcome],
    expected: list[Any],
    right: list[bool],
) -> list[bool]:
    """For each case: are the answer and the mistake both right, or wrong in the same way?"""
    found = []
    for i, theirs in enumerate(probe.run(mistake.answer, cases, forbids=())):
        mine = outcomes[i]
        if right[i]:
            alike = _is_right(exercise, theirs, expected[i], cases[i])
        elif "value" in mine and "value" in theirs:
            values = mine["value"], theirs["value"]
            alike = close(*values) or exercise.same(*values)
        else:
            kinds = [outcome.get("error", "").partition(":")[0] for outcome in (mine, theirs)]
            alike = kinds[0] == kinds[1] != ""
        found.append(alike)
    return found


def _inputs(exercise: Exercise, case: Case) -> list[str]:
    names = exercise.parameters.split(", ")
    return [f"{name} = {brief(value)}" for name, value in zip(names, case, strict=True)]


def _result(exercise: Exercise, outcome: Outcome, reference: Any) -> list[str]:
    expected = plain(reference)
    others = ", or another answer as good" if exercise.also_right else ""
    lines = [f"expected {brief(dressed(expected, reference))}{others}"]
    if "value" in outcome:
        ordered = exercise.same is close and exercise.also_right is None
        lines.append(f"     got {brief(dressed(outcome['value'], reference))}")
        lines.append(difference(outcome["value"], expected, ordered))
    else:
        lines.append(f"but it raised {outcome.get('error', 'NotImplementedError')}")
    return lines + [f"printed: {line}" for line in outcome["printed"].splitlines()[:12]]
