"""Which problems give each other away. A family is never split between an assessment and anything else."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from courses.questions import schema
from courses.questions.schema import Question

_PARTICULARS = re.compile(r"\$\$[^$]+\$\$|\]\([^()]*\)|\d+")  # formulas, figures and numbers
_LAYOUT = re.compile(r"\s|\\left|\\right|\$\$|\*\*")
FEWEST_TELLING_CHARACTERS = 5


def families(questions: Iterable[Question]) -> dict[str, str]:
    """Maps each question's id to its family's name. Steps of a problem are kin, and so are copies of a question."""
    parents: dict[str, str] = {}

    def root(name: str) -> str:
        while (parent := parents.setdefault(name, name)) != name:
            parents[name] = parents[parent]
            name = parent
        return name

    problem_by_question: dict[str, str] = {}
    first_with: dict[tuple[str, ...], str] = {}
    for question in questions:
        problem = problem_by_question[question.id] = problem_of(question)
        for mark in _marks(question):
            first, second = sorted((root(problem), root(first_with.setdefault(mark, problem))))
            parents[second] = first
    return {question: root(problem) for question, problem in problem_by_question.items()}


def problem_of(question: Question) -> str:
    return f"problem {question.problem}" if question.problem else f"question {question.id}"


def _marks(question: Question) -> Iterator[tuple[str, ...]]:
    shown, key = _shown_and_key(question.answer)
    yield "wording", _squeezed(question.prompt), *sorted(map(_squeezed, shown))
    # A copy is often retitled or reworded, but keeps its formulas and its answer.
    particulars = _squeezed("".join(_PARTICULARS.findall(question.prompt)))
    if key and len(particulars) >= FEWEST_TELLING_CHARACTERS:
        yield "particulars", particulars, *sorted(map(_squeezed, key))


def _shown_and_key(answer: schema.AnswerSpec) -> tuple[list[str], list[str]]:
    match answer:
        case schema.SingleChoice() | schema.MultipleChoice():
            return [o.text for o in answer.options], [o.text for o in answer.options if o.correct]
        case schema.Matching():
            return [pair.left.text for pair in answer.pairs], []
        case schema.Ordering():
            return [item.text for item in answer.items], []
        case schema.Cloze():
            return [answer.text], []
        case schema.Number() | schema.Maths():
            return [], [answer.key]
        case schema.ShortText():
            return [], list(answer.accepted)
    return [], []


def _squeezed(markdown: str) -> str:
    return _LAYOUT.sub("", markdown).casefold()
