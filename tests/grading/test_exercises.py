"""What must hold for every exercise and question of every chapter."""

import inspect
import re
from dataclasses import replace

import pytest

from melonlab.course import CHAPTERS
from melonlab.grading.checking import try_answer
from melonlab.grading.exercise import all_exercises, exercises_of
from melonlab.grading.plain import plain
from melonlab.grading.question import questions_of
from melonlab.grading.quizzes import Quiz
from tests.helpers import answers, notebook

each = pytest.mark.parametrize(
    ("chapter", "exercise"),
    [pytest.param(c, e, id=e.name) for c in CHAPTERS for e in exercises_of(c)],
)
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)


@each
def test_the_solution_is_right_for_any_seed(chapter, exercise):
    solution = answers("solutions", chapter)[exercise.name]
    assert ", ".join(inspect.signature(solution).parameters) == exercise.parameters
    for seed in range(8):
        assert try_answer(exercise, solution, seed).status == "right", seed
    assert try_answer(exercise, lambda *case: plain(solution(*case))).status == "right"


@each
def test_a_blank_is_not_started(chapter, exercise):
    mark = try_answer(exercise, answers("exercises", chapter)[exercise.name])
    assert (mark.status, mark.score) == ("not started", 0)


@each
def test_each_known_mistake_gets_its_own_message(chapter, exercise):
    assert len(set(exercise.hints)) == 3
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        for seed in range(3):
            mark = try_answer(replace(exercise, forbids=()), mistake.answer, seed)
            assert mark.score == 0
            said = (
                mark.status == "not started" if mistake.planted else mistake.message in mark.details
            )
            assert said, (seed, str(mark))


@each
def test_nonsense_gets_no_mark_and_no_traceback(chapter, exercise):
    for value in [
        None,
        0,
        True,
        "x",
        [],
        [[]],
        [None, [1]],
        {"a": 1},
        float("nan"),
        object(),
        10**400,
    ]:
        mark = try_answer(exercise, lambda *_, value=value: value)
        assert mark.status == "wrong"
        assert "expected" in str(mark)


@each
def test_the_cases_depend_on_the_seed_and_only_on_it(chapter, exercise):
    first, again, other = (repr(plain(exercise.draw_cases(seed))) for seed in (0, 0, 1))
    assert first == again != other


def test_calling_the_librarys_own_answer_gets_no_mark():
    ready_made = [e for e in all_exercises() if ".grading." not in e.reference.__module__]
    assert len(ready_made) > 15
    for exercise in ready_made:
        assert try_answer(exercise, exercise.reference).summary == "uses a ready-made answer"


def test_names_are_unique_in_the_course():
    for names in (
        [e.name for e in all_exercises()],
        [q.name for c in CHAPTERS for q in questions_of(c)],
    ):
        assert len(set(names)) == len(names)


@each_chapter
def test_the_notebooks_follow_the_catalogue(chapter):
    names = [exercise.name for exercise in exercises_of(chapter)]
    blank, solved = (
        "\n".join(c.source for c in notebook(f, chapter).cells) for f in ("exercises", "solutions")
    )
    assert len(names) >= {1: 10, 5: 16}.get(chapter.number, 12)
    assert re.findall(r"^check\((\w+)\)", blank, re.MULTILINE) == names
    numbers = re.findall(rf"^## Exercise {chapter.number}\.(\d+)", blank, re.MULTILINE)
    assert numbers == [str(i + 1) for i in range(len(names))]
    assert (blank.count("**Why it works.**"), solved.count("**Why it works.**")) == (0, len(names))


@each_chapter
def test_the_questions_mark_themselves(chapter):
    questions = questions_of(chapter)
    text = "\n".join(cell.source for cell in notebook("chapters", chapter).cells)
    assert re.findall(r'^quiz\("(.*)"\)', text, re.MULTILINE) == [q.name for q in questions]
    assert len(questions) >= 8
    places = set()
    for question in questions:
        quiz, verdicts = Quiz(question), []
        assert quiz.reply.value == ""
        for i in range(len(question.options)):
            quiz.choices.index = i
            verdicts.append(quiz.reply.value)
        (right,) = (i for i, verdict in enumerate(verdicts) if "✓" in verdict)
        assert len(set(verdicts)) == len(verdicts) >= 3
        places.add(right)
    assert len(places) >= 3
