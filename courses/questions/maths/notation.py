"""Rewrites LaTeX, Unicode and keyboard habits into the one notation that the tokeniser reads."""

import re
import unicodedata
from collections.abc import Callable

from ..characters import plain, spell_out, visible
from ..numerals import marks, without_arabic_marks

GREEK = {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in ("alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "rho", "sigma", "phi", "omega")
}
_CIRCULAR = ("sin", "cos", "tan", "sec", "csc", "cot")
# The longer names first, so that a search finds sinh before sin.
TRIGONOMETRIC = (*(f"arc{name}" for name in _CIRCULAR), *(f"{name}h" for name in _CIRCULAR), *_CIRCULAR)
_FUNCTION = "|".join((*TRIGONOMETRIC, "ln", "log"))
_COMMANDS = (
    GREEK
    | dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "displaystyle", "!"), "")
    | dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " ")
    | dict.fromkeys(("frac", "dfrac", "tfrac"), "\\frac")
    | dict.fromkeys(("vert", "lvert", "rvert", "mid"), "|")
    | {"times": "*", "cdot": "*", "div": "÷", "pm": "±", "pi": "π", "infty": "∞", "cup": "∪", "in": "∈"}
    | {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">"}
    | {"emptyset": "∅", "varnothing": "∅", "{": "{", "}": "}", "%": "%", "$": "", "lor": " or ", "land": " and "}
    | {name: f" {name} " for name in ("sqrt", *TRIGONOMETRIC, "ln", "log", "exp")}
)
_SYMBOLS = str.maketrans(
    dict.fromkeys("×·⋅∙•∗✕✖", "*")
    | dict(zip("асерхуХУ", "acepxyXY", strict=True))  # Cyrillic letters that look the same
    | {"⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "∣": "|", "Ø": "∅", "°": "", "∨": " or ", "∧": " and ", "、": ","}
)
_DIGRAPHS = {"**": "^", "<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥", "!=": "≠", "<>": "≠", "=/=": "≠", "==": "="}
_DIGRAPHS |= {"+/-": "±", "< =": "≤", "> =": "≥"}
_DIGRAPH = re.compile("|".join(map(re.escape, _DIGRAPHS)))
_EVERY_NUMBER = "(-∞;∞)"


def _matrix(match: re.Match[str]) -> str:
    rows = (row.replace("&", ";") for row in match[1].split("\\\\") if row.strip())
    return "[" + ";".join(f"[{row}]" for row in rows) + "]"


def _mixed_or_product(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}/{match[3]}" if int(match[2]) < int(match[3]) else match[0]


def _reversed_brackets(match: re.Match[str]) -> str:
    return match[1].replace("]", "(") + match[2] + match[3].replace("[", ")")


Rewrites = list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]

_LATEX: Rewrites = [
    (re.compile(r"\\begin\{[bp]?matrix\}(.*?)\\end\{[bp]?matrix\}"), _matrix),
    (re.compile(r"\\[()\[\]]|\^\{?\\circ\}?"), ""),
    (re.compile(r"\\mathbb\{R\}"), _EVERY_NUMBER),
    # OATutor writes the product 7.5(…) as \operatorname{7.5}(…), with the factor's minus sign inside too.
    (re.compile(r"\\(?:operatorname|text|mathrm|mathit)\{([^{}]*)\}"), r" \1 "),
    (re.compile(r"\\([A-Za-z]+|.)"), lambda command: _COMMANDS.get(command[1], command[0])),
    (re.compile(r"\\frac ?(\d) ?(\d)"), r"\\frac{\1}{\2}"),
    # 2\frac{1}{2} is a mixed number, but a product where more factors follow or the fraction is improper.
    (re.compile(r"(?<![\d.^])(\d+) *\\frac\{(\d+)\}\{(\d+)\}(?! *(?:(?!or |and )\w|[({\\^]))"), _mixed_or_product),
]
_UNICODE: Rewrites = [
    (re.compile("ℝ"), _EVERY_NUMBER),
    (re.compile(r"(?<![\w)])([²³⁴-⁹ⁿ])√"), r"√[\1]"),
    (re.compile(r"√\[([²³⁴-⁹ⁿ])\]"), lambda index: f"√[{plain(index[1])}]"),
    (re.compile("(?<![\\d ]) *([¼-¾⅐-⅞])"), r"(\1)"),
    (re.compile("(?<![⁄/₀-₉])[₀-₉]+"), r"_\g<0> "),
]
_HABITS: Rewrites = [
    (re.compile(r"^[=≈] ?|(?<!\.)\.$"), ""),
    (re.compile(r"(?<=\d) ?[xX] ?(?=10 ?\^)"), "*"),
    (re.compile(r"^(?:no (?:real )?solutions?|(?:the )?empty set)$", re.I), "∅"),
    (re.compile(r"^all real(?:s| numbers)$", re.I), _EVERY_NUMBER),
    (re.compile(r"^\{ ?[^\W\d] ?[|:](.*[<>≤≥≠].*)\}$"), r"\1"),
    (re.compile(r"^[^\W\d] ?(?:∈| in ) ?(?=[\[\](){])"), ""),
    (re.compile(r"(?<=[)\]]) ?[Uu] ?(?=[(\[][^()]*[,;])"), "∪"),
    (re.compile(r"^([\[\]])([^\[\]]+[,;][^\[\]]+)([\[\]])$"), _reversed_brackets),
    (re.compile("cosec"), "csc"),
    (re.compile(rf"({'|'.join(_CIRCULAR)}) ?\^ ?(?:-1|\(-1\)|\{{-1\}})"), r"arc\1"),
    (re.compile(rf"({_FUNCTION}) ?\^ ?[({{](\d+)[)}}]"), r"\1^\2 "),
    # A function without brackets takes the whole term after it: sin 2x is sin(2x).
    (re.compile(rf"((?>{_FUNCTION})) ?((?=\w)[\d.]*(?:pi|[^\W\d_])?(?:\^\d+)?)(?![\w(])"), r"\1(\2)"),
]


def _rewrite(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def normalise(typed: str, locale: str) -> str:
    text = visible(typed)
    if "{,}" in text:
        text = re.sub(r"\{,\}(?=\d{3}(?!\d))", "'" if marks(locale)[0] == "." else ",", text).replace("{,}", ".")
    if "\\" in text:
        text = _rewrite(text, _LATEX)
    if not text.isascii():
        text = spell_out(_rewrite(without_arabic_marks(text, locale), _UNICODE)).translate(_SYMBOLS)
        text = "".join(c for c in text if unicodedata.category(c) != "Sc")
    text = _DIGRAPH.sub(lambda digraph: _DIGRAPHS[digraph[0]], plain(text.replace("$", "")))
    return _rewrite(text, _HABITS).strip()
