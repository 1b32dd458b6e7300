"""Tells a change of substance, which reopens the question of a module's worth, from a fixed typo, which does not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from courses.questions.schema import Question

from .document import Module

CHANGED_SHARE = 0.2
FEWEST_CHANGED_WORDS = 10  # in a short module, one corrected word is a large share
WORDS_A_FIGURE = 40
NOT_SUBSTANCE = {"id", "name", "problem", "attribution", "type"}


def substance(module: Module, questions: Mapping[str, Question], assets: Mapping[str, str]) -> Counter[str]:
    """The words that it teaches with, in any order. Its title, time estimate and credits are not among them."""
    text = "\n".join([module.body, *(part for key in module.pool for part in _texts(questions[key].model_dump()))])
    words = Counter(re.findall(r"\w+", text.casefold()))
    for name in re.findall(r"\]\(<?([^)\s>]+)", text):
        if name in assets:
            words[assets[name]] += WORDS_A_FIGURE
    return words


def has_same_role(one: Module, other: Module) -> bool:
    return (one.kind, one.level, one.treats) == (other.kind, other.level, other.treats)


def is_same_substance(before: Counter[str], after: Counter[str]) -> bool:
    changed = max((before - after).total(), (after - before).total())
    return changed <= max(FEWEST_CHANGED_WORDS, CHANGED_SHARE * before.total())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([inner for field, inner in value.items() if field not in NOT_SUBSTANCE])
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner)
