"""`quiz`: a concept question that marks itself, and reads as text where widgets don't run."""

from html import escape
from string import ascii_uppercase
from typing import Any

import ipywidgets

from melonlab.arrays import require_choice
from melonlab.course import CHAPTERS
from melonlab.grading.question import Option, Question, questions_of
from melonlab.saving import OURS, WIDGET

# ipywidgets gives a radio label one line, and ours may need two.
STYLE = """<style>
.melonlab-quiz { border-left: 4px solid #009e73; padding: 2px 12px; max-width: 760px }
.melonlab-quiz .widget-html-content { line-height: 1.5 }
.melonlab-quiz .widget-radio-box label { height: auto; line-height: 1.5; padding: 3px 0 3px 24px }
.melonlab-quiz .widget-radio-box input { float: left; margin: 4px 0 0 -22px; height: auto }
</style>"""


class Quiz:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.lettered = list(zip(ascii_uppercase, question.options))
        self.choices = ipywidgets.RadioButtons(
            options=[(f"{letter}. {option.text}", option) for letter, option in self.lettered],
            value=None,
            layout={"width": "auto"},
        )
        self.reply = ipywidgets.HTML()
        self.choices.observe(self._answered, "value")

    def _answered(self, change: dict[str, Any]) -> None:
        self.reply.value = f'<div role="status">{_verdict(change["new"])}</div>'

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        asked = f"<b>Check yourself.</b> {escape(self.question.text)}"
        box = ipywidgets.VBox([ipywidgets.HTML(STYLE + asked), self.choices, self.reply])
        box.add_class("melonlab-quiz")
        folded = "".join(
            f"<details><summary>{letter}. {escape(option.text)}</summary>"
            f"<blockquote>{_verdict(option)}</blockquote></details>"
            for letter, option in self.lettered
        )
        data = {
            WIDGET: box._repr_mimebundle_()[WIDGET],
            "text/markdown": f"<div><p>{asked}</p>{folded}</div>",
            "text/plain": self.question.text,
        }
        return data, {OURS: "quiz"}


def _verdict(option: Option) -> str:
    return f"<b>{'✓ Right.' if option.right else '✗ Not quite.'}</b> {escape(option.why)}"


def quiz(name: str) -> Quiz:
    """The question of that name. Call it as the last line of a cell."""
    questions = {q.name: q for chapter in CHAPTERS for q in questions_of(chapter)}
    require_choice("name", name, questions)
    return Quiz(questions[name])
