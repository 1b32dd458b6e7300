"""Fits a typed key to its prompt, for formats that give a key and say nothing of the form it is wanted in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from courses.questions import maths
from courses.questions.grading import grade
from courses.questions.schema import Form, Maths, Number, ShortText

Typed = Number | Maths | ShortText

_STRICTER: tuple[Form, ...] = ("simplified", "factored", "expanded")
_TYPED_AS = {r"\times": "*", r"\cdot": "*", r"\leq": "<=", r"\geq": ">=", r"\infty": "inf", r"\%": "%", r"\$": "$"}
_TYPED_AS |= {r"\frac": "", "}{": ")/(", "{": "(", "}": ")"}
_PIECE = re.compile(
    r"\$\$(?P<formula>(?:\\.|[^\\$])+)\$\$|\\(?P<escaped>[*\[\]])"
    r"|!?\[[^\[\]]*\]\([^()]*\)|[^\W\d]{2,}|\*\*|[\n?]|[,.:;](?!\d)"
)
_ASKS_TO_REWRITE = re.compile(r"\b(simplify|factor|multiply|divide|add|subtract|the (sum|product|quotient))\b", re.I)
_ASKS_TO_SOLVE = re.compile(r"\bsolve\b", re.I)
_ASKS_FOR_MORE = re.compile(
    r"\b(what|which|how|(find|determine|compute|calculate|give|identify)(?! the (value|sum|product|quotient))"
    r"|round|approx|estimat|nearest|common|translat|remainder|coefficient|degree|solutions|mod|base|series|terms?\b"
    r"|deriv|differentiat|integra|limit|invers|reciprocal|opposite|conjugate|complet(e|ing) the)",
    re.I,
)
# Relations and lists, the constants e and i, named functions, and decimals, which may be rounded.
_NOT_PLAIN_ALGEBRA = re.compile(r"[<>,%ei]|[a-z]{3}|\\|ln|\.\d")
_PLAIN_COMMAND = re.compile(r"\\(frac|sqrt|left|right|times|cdot|div)")


def expressions(prompt: str) -> list[str]:
    """The stretches of maths in a prompt, whether or not they are marked as maths."""
    bare = _PIECE.sub(lambda piece: piece["formula"] or piece["escaped"] or "\n", prompt)
    return [line.strip() for line in bare.split("\n") if re.search(r"\d|[a-z]\s*[-+^=}]", line)]


def proof_against_copying(spec: Typed, prompt: str) -> Typed:
    """The most lenient way to judge the key under which retyping the question does not answer it."""
    if isinstance(spec, ShortText):
        return spec
    shown = expressions(prompt)
    if len(shown) > 2:  # among the many figures of a word problem, one may equal the answer by chance
        shown = shown[-1:] if prompt.endswith("$$") else []
    copies = [text for text in shown if accepts(spec, text) and not _is_the_key(spec.key, text)]
    if not copies:
        return spec
    for form in _STRICTER:
        if not any(accepts(stricter := Maths(key=spec.key, form=form), copy) for copy in copies):
            return stricter
    return as_text([spec.key])


def contradicts(spec: Number | Maths, prompt: str) -> bool:
    """Whether the key is plainly not the answer to a prompt that is simple enough to check."""
    shown = expressions(prompt)
    if len(shown) != 1 or not prompt.endswith(("$$", "$$.")) or _ASKS_FOR_MORE.search(prompt):
        return False
    task, key = shown[0], spec.key
    if _NOT_PLAIN_ALGEBRA.search(_PLAIN_COMMAND.sub(" ", f"{task} {key}")):
        return False
    if task.lstrip("-").isdigit() or not maths.is_readable(task):
        return False
    if _ASKS_TO_SOLVE.search(prompt) and "=" in task:
        unknown = _linear_unknown(task)
        return unknown is not None and _differ(task, key if "=" in key else f"{unknown}={key}")
    if not _ASKS_TO_REWRITE.search(prompt) or "=" in task + key:
        return False
    # Textbooks often take the letters under a root to be positive.
    may_lose_sign = re.search(r"sqrt|\^\{\\frac", task) and maths.read_key(task).letters
    return _differ(task, key) and (not may_lose_sign or _differ(f"abs({task})", f"abs({key})"))


def _linear_unknown(equation: str) -> str | None:
    letters = maths.read_key(equation).letters
    is_curved = re.search(r"[\^|/]|sqrt|\}\{[^}]*[a-z]", equation)
    return min(letters) if len(letters) == 1 and not is_curved else None


def _differ(one: str, other: str) -> bool:
    return maths.is_readable(one) and grade(Maths(key=one), other).verdict == "wrong"


def accepts(spec: Typed, typed: str) -> bool:
    # A number box takes no LaTeX, so the text is tried as it would be typed.
    if isinstance(spec, Number) and "\\" in typed and maths.is_readable(typed):
        typed = maths.type_key(typed)
    return grade(spec, typed).verdict == "right"


def as_text(keys: Sequence[str]) -> ShortText:
    return ShortText(accepted=tuple(dict.fromkeys(spelling for key in keys for spelling in _spellings(key))))


def without_latex(key: str) -> str:
    """Roughly how LaTeX that the maths grammar cannot read would be typed. What has no such spelling stays."""
    key = re.sub(r"\\left|\\right|\\(?=(?:arc)?(?:sin|cos|tan|sec|csc|cot)|ln|log|sqrt|pi|theta)", "", key)
    key = re.sub(r"\\(?:operatorname|text|mathrm)\{([^{}]*)\}", r"\1", key)
    for latex, typed in _TYPED_AS.items():
        key = key.replace(latex, typed)
    return re.sub(r"(?<![\w)])\(([\w.]+)\)", r"\1", key)


def _spellings(key: str) -> Iterator[str]:
    if re.search(r"[\\{]|\*\*", key) and maths.is_readable(key):
        yield maths.type_key(key)
    elif "\\" in key:
        yield without_latex(key)
    yield key
    if re.fullmatch(r"-?\d+\.\d+", key):
        yield from (re.sub(r"^(-?)0\.", r"\1.", key), key.replace(".", ","))


def _is_the_key(key: str, text: str) -> bool:
    """As in “Simplify √7”, or “when x = 2” where the answer is 2."""
    return any(maths.same_writing(key, part, "en") for part in {text, text.rpartition("=")[2]})
