"""`check` and `hint`, as a learner calls them in a notebook."""

import textwrap
from collections import Counter
from difflib import get_close_matches

from melonlab.grading import probe
from melonlab.grading.exercise import Answer, Exercise, all_exercises
from melonlab.grading.marking import Mark, mark

CHECK_SEED = 0

_hints_given: Counter[str] = Counter()


def check(answer: Answer) -> None:
    """Try your function on the exercise's cases, and say how it did."""
    print(try_answer(_exercise_for(answer), answer))


def hint(answer: Answer) -> None:
    """Show one more of the exercise's three hints each time you call it."""
    exercise = _exercise_for(answer)
    _hints_given[exercise.name] += 1
    for number, text in enumerate(exercise.hints[: _hints_given[exercise.name]], start=1):
        print(textwrap.fill(f"Hint {number} of 3: {text}", 100, subsequent_indent="  "))


def try_answer(exercise: Exercise, answer: Answer, seed: int = CHECK_SEED) -> Mark:
    cases = exercise.draw_cases(seed)
    return mark(exercise, cases, probe.run(answer, cases, exercise.forbidden_names))


def _exercise_for(answer: Answer) -> Exercise:
    if not callable(answer):
        raise TypeError(
            "Pass the function itself, with no quotes and without calling it, as in "
            f"check(covers). This is of type {type(answer).__name__}."
        )
    name, names = getattr(answer, "__name__", ""), []
    for exercise in all_exercises():
        if exercise.name == name:
            return exercise
        names.append(exercise.name)
    guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, names, n=1))
    raise ValueError(
        f"No exercise is called {name!r}. "
        f"Write the answer with `def`, under the task's name.{guess}"
    )
