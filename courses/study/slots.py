"""A visit's questions: how they are drawn, how many tries they allow, and what they earn."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import TypedDict

from courses.design.document import Module
from courses.design.releases import Content
from courses.questions.schema import AnswerSpec, Question, Response, SingleChoice, TrueFalse

HINT_COST = 0.25
LEAST_CREDIT_WITH_HINTS = 0.25
SECOND_TRY_CREDIT = 0.5


class Try(TypedDict):
    response: Response | None
    verdict: str
    score: float
    credit: float  # the score, less the cost of help
    problem: str
    feedback: list[str]
    misconceptions: list[str]


class Slot(TypedDict):
    question: str
    hash: str
    seed: int
    hints: int  # rungs shown
    tries: dict[str, list[Try]]  # by part: "0" is the question, "n" the scaffold on rung n
    done: bool


def draw(module: Module, content: Content, seen: Mapping[str, int], rng: Random) -> list[Slot]:
    """Whole problems, the unseen first and then the least recently seen."""
    steps: dict[str, list[str]] = {}
    for question in module.pool:
        steps.setdefault(content.problems.get(question, f"?{question}"), []).append(question)
    problems = list(steps.values())
    rng.shuffle(problems)
    problems.sort(key=lambda problem: max(seen.get(question, -1) for question in problem))
    drawn: list[str] = []
    for problem in problems:
        if len(drawn) < module.draw:
            drawn += problem
    return [
        Slot(question=key, hash=content.hashes[key], seed=rng.getrandbits(31), hints=0, tries={}, done=False)
        for key in drawn
    ]


def spec_of(question: Question, part: int) -> AnswerSpec | None:
    return question.hints[part - 1].answer if part else question.answer


def tries_allowed(module: Module, spec: AnswerSpec) -> int:
    one_of_two = isinstance(spec, TrueFalse) or (isinstance(spec, SingleChoice) and len(spec.options) <= 2)
    return 1 if module.kind == "assessment" or one_of_two else 2


def is_settled(tries: list[Try], allowed: int) -> bool:
    return bool(tries) and (len(tries) >= allowed or tries[-1]["verdict"] in ("right", "skipped"))


def worth(hints: int, earlier_tries: int) -> float:
    """The share of a question's credit that is still to be had."""
    return max(LEAST_CREDIT_WITH_HINTS, 1 - HINT_COST * hints) * (SECOND_TRY_CREDIT if earlier_tries else 1)


def credit(slot: Slot) -> float:
    return max((attempt["credit"] for attempt in slot["tries"].get("0", [])), default=0.0)


def reached(slots: list[Slot]) -> int:
    """How many questions have been asked: they come one at a time."""
    return next((number for number, slot in enumerate(slots, 1) if not slot["done"]), len(slots))
