"""Evens out the look-alike characters that keyboards, phones and pasting produce."""

import re
import unicodedata

from .problems import Unreadable

MAX_LENGTH = 500

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣－➖", "-")
    | dict.fromkeys("‘’‚‛′ʼʹ´`＇", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("⁄∕", "/")
    | {"。": ".", "،": ",", "؛": ";", "٪": "%"}
)
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᵃᵇᵏᵐᵗ]+")
_BUILT_FRACTION = re.compile("[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_INVISIBLE = re.compile("[\u034f\ufe00-\ufe0f]")  # joiners and emoji selectors, which are not in category Cf


def visible(typed: str) -> str:
    """The text without invisible characters and outer space. Refuses an empty or overlong answer."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable("too_long")
    if not (typed.isascii() and typed.isprintable()):
        kept = (c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc", "Cs"))
        typed = _INVISIBLE.sub("", "".join(kept))
    if not typed.strip():
        raise Unreadable("empty")
    return typed.strip()


def plain(text: str) -> str:
    """NFKC with ASCII digits, quotes and dashes, and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.split())


def spell_out(text: str, exponent: str = "^({})") -> str:
    """Rewrites fractions and exponents, which NFKC alone would turn from 2½ into 21/2 and from 2³ into 23."""
    if text.isascii():
        return text
    text = _BUILT_FRACTION.sub(lambda fraction: f" {plain(fraction[0])} ", text)
    text = _VULGAR_FRACTION.sub(r" \g<0> ", text)
    return _SUPERSCRIPTS.sub(lambda raised: exponent.format(plain(raised[0])), text)
