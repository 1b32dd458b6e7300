"""Typed maths: notation -> tokens -> grammar make a tree; equivalence and forms judge it; printing writes it."""

from .judging import is_readable, judge, key_as_latex, read_as, read_key, same_value, same_writing, type_key
from .wording import infer_form

__all__ = [
    "infer_form",
    "is_readable",
    "judge",
    "key_as_latex",
    "read_as",
    "read_key",
    "same_value",
    "same_writing",
    "type_key",
]
