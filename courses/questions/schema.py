"""What a question is. Every field called text, prompt, feedback or explanation is Markdown."""

from __future__ import annotations

from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=100)]
Form = Literal["any", "simplified", "factored", "expanded"]

# One string for single choice (an option's id), true/false ("true" or "false"), text, number and maths;
# a list for multiple choice and ordering (ids) and cloze (one a gap); left id to right id for matching.
Response = str | list[str] | dict[str, str]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Attribution(Strict):
    source: str = ""
    source_url: str = ""
    licence: str = ""
    licence_url: str = ""


class Item(Strict):
    """Something to pick, match or order. A plain string is short for its text."""

    id: str = ""
    text: str

    @model_validator(mode="before")
    @classmethod
    def _with_id(cls, data: Any) -> Any:
        # Ids reach the learner, so they come from the text: a position would give the key away.
        data = {"text": data} if isinstance(data, str) else data
        if isinstance(data, dict) and not data.get("id") and isinstance(data.get("text"), str):
            return data | {"id": sha256(data["text"].encode()).hexdigest()[:8]}
        return data


class Option(Item):
    correct: bool = False
    feedback: str = ""
    misconception: Key | None = None


class Mistake(Strict):
    """A typed wrong answer that the author foresaw."""

    answer: str
    feedback: str = ""
    misconception: Key | None = None


class SingleChoice(Strict):
    type: Literal["single"] = "single"
    options: tuple[Option, ...]
    shuffle: bool = True


class MultipleChoice(Strict):
    type: Literal["multiple"] = "multiple"
    options: tuple[Option, ...]
    shuffle: bool = True


class TrueFalse(Strict):
    type: Literal["true_false"] = "true_false"
    key: bool
    feedback: str = ""  # on the wrong answer, as is the misconception
    misconception: Key | None = None


class ShortText(Strict):
    type: Literal["text"] = "text"
    accepted: tuple[str, ...]
    case_sensitive: bool = False
    mistakes: tuple[Mistake, ...] = ()


class Number(Strict):
    type: Literal["number"] = "number"
    key: str  # with a decimal point, whatever the course's language
    tolerance: str = ""  # absolute, as "0.2", or relative, as "5%"
    mistakes: tuple[Mistake, ...] = ()


class Maths(Strict):
    type: Literal["maths"] = "maths"
    key: str  # LaTeX or plain, without delimiters
    form: Form = "any"
    mistakes: tuple[Mistake, ...] = ()


class Pair(Strict):
    left: Item
    right: Item


class Matching(Strict):
    type: Literal["matching"] = "matching"
    pairs: tuple[Pair, ...]
    distractors: tuple[Item, ...] = ()


class Ordering(Strict):
    type: Literal["ordering"] = "ordering"
    items: tuple[Item, ...]  # in the right order


Gap = Annotated[SingleChoice | ShortText | Number | Maths, Field(discriminator="type")]


class Cloze(Strict):
    type: Literal["cloze"] = "cloze"
    text: str  # {{1}}, {{2}} and so on mark the gaps
    gaps: tuple[Gap, ...]


AnswerSpec = Annotated[
    SingleChoice | MultipleChoice | TrueFalse | ShortText | Number | Maths | Matching | Ordering | Cloze,
    Field(discriminator="type"),
]


class Hint(Strict):
    """One rung of a hint ladder. With an answer, it is a scaffold: a sub-question."""

    title: str = ""
    text: str
    answer: AnswerSpec | None = None


class Question(Strict):
    id: Key
    name: str = ""
    problem: str = ""  # questions that share one are its steps, and are asked together, in order
    prompt: str
    answer: AnswerSpec
    hints: tuple[Hint, ...] = ()
    explanation: str = ""
    attribution: Attribution | None = None
