"""The course document: the one shape that every format is read into and every release is made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Literal, Self

from pydantic import Field, model_validator

from courses.questions.schema import Attribution, Key, Question, Strict
from rlagent.course import Kind, Level

Bloom = Literal["remember", "understand", "apply", "analyse", "evaluate", "create"]


class Unit(Strict):
    id: Key
    title: str


class Misconception(Strict):
    id: Key
    title: str  # the wrong idea, in words that a learner may read


class Module(Strict):
    id: Key
    title: str
    kind: Kind
    level: Level | None = None
    minutes: float = Field(gt=0)
    body: str = ""  # Markdown; an image's address is the name of one of the course's assets
    pool: tuple[Key, ...] = ()
    draw: int = Field(default=0, ge=0)  # questions a visit; a problem's steps stay together, so it may get more
    treats: Key | None = None
    attribution: Attribution | None = None

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if (self.level is not None) != (self.kind in ("exercise", "assignment")):
            raise ValueError(f"module {self.id}: exercises and assignments have a level, and nothing else does")
        if bool(self.pool) != bool(self.draw):
            raise ValueError(f"module {self.id}: give both a pool of questions and how many to draw, or neither")
        if self.kind in ("exercise", "assessment") and not self.pool:
            raise ValueError(f"module {self.id} has no questions")
        return self


class Objective(Strict):
    id: Key
    unit: Key
    title: str
    description: str = ""
    bloom: Bloom = "apply"
    requires: tuple[Key, ...] = ()
    pass_rating: int = Field(default=8, ge=1, le=10)
    modules: tuple[Module, ...] = Field(min_length=1)


class Outline(Strict):
    """A course without its questions and files."""

    slug: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=80)
    title: str = Field(min_length=1, max_length=200)
    summary: str = ""  # a sentence or two of plain text, for the catalogue
    description: str = ""  # Markdown
    language: str = Field(default="en", max_length=20)
    attribution: Attribution | None = None
    units: tuple[Unit, ...]
    misconceptions: tuple[Misconception, ...] = ()
    objectives: tuple[Objective, ...] = Field(min_length=1)

    @property
    def modules(self) -> list[Module]:
        return [module for objective in self.objectives for module in objective.modules]

    @model_validator(mode="after")
    def _outline_holds_together(self) -> Self:
        units = _unique("unit", self.units)
        objectives = _unique("objective", self.objectives)
        misconceptions = _unique("misconception", self.misconceptions)
        _unique("module", self.modules)
        for objective in self.objectives:
            _known(f"objective {objective.id}", "unit", [objective.unit], units)
            _known(f"objective {objective.id}", "prerequisite", objective.requires, objectives)
        for module in self.modules:
            _known(f"module {module.id}", "misconception", filter(None, [module.treats]), misconceptions)
        try:
            TopologicalSorter({o.id: o.requires for o in self.objectives}).prepare()
        except CycleError as error:
            raise ValueError(f"prerequisites go round in a circle: {' → '.join(error.args[1])}") from None
        return self


class CourseDocument(Outline):
    questions: tuple[Question, ...] = ()
    assets: dict[str, bytes] = {}  # by name, such as "figures/stack.svg"

    @model_validator(mode="after")
    def _pools_hold_together(self) -> Self:
        questions = _unique("question", self.questions)
        for module in self.modules:
            _known(f"module {module.id}", "question", module.pool, questions)
        return self


def _unique(noun: str, things: Iterable[Unit | Misconception | Module | Objective | Question]) -> set[str]:
    counts = Counter(thing.id for thing in things)
    if repeated := [key for key, count in counts.items() if count > 1]:
        raise ValueError(f"more than one {noun} has the id {repeated[0]}")
    return set(counts)


def _known(where: str, noun: str, keys: Iterable[str], known: set[str]) -> None:
    if missing := [key for key in keys if key not in known]:
        raise ValueError(f"{where} names a {noun} that does not exist: {missing[0]}")
