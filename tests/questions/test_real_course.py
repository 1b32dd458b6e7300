"""The grammar against the shared material: every maths key of a real course, and the model-labelled cases."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest

from benchmarks import answers
from courses.questions.grading import grade
from courses.questions.maths import infer_form, is_readable
from courses.questions.presenting import right_response
from courses.questions.schema import Maths

SHARED = Path(__file__).resolve().parents[3] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared material in ../shared")


def to_keyboard(latex):
    """Plain substitutions, innermost braces first; it shares nothing with the product's printer."""
    text = re.sub(r"\\left|\\right", "", latex).replace(r"\times", "*").replace(r"\pm", "+/-")
    text = (
        text.replace(r"\begin{bmatrix}", "[[").replace(r"\end{bmatrix}", "]]").replace(r"\\", "],[").replace("&", ",")
    )
    rules = [
        (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
        (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
        (r"\\sqrt\[(\d+)\]\{([^{}]*)\}", r"root(\2, \1)"),
        (r"(?<![a-z}\]])\{([^{}]*)\}", r"(\1)"),
    ]
    for _ in range(6):
        for pattern, replacement in rules:
            text = re.sub(pattern, replacement, text)
    return text


@pytest.fixture(scope="module")
def questions():
    found = {}
    with zipfile.ZipFile(SHARED / "courses" / "elementary-algebra.zip") as course:
        for name in course.namelist():
            if "/steps/" in name and name.endswith(".json"):
                content = json.loads(course.read(name))
                for part in content if isinstance(content, list) else [content]:
                    keys = part.get("stepAnswer") or part.get("hintAnswer")
                    if keys and (part.get("problemType"), part.get("answerType")) == ("TextBox", "arithmetic"):
                        found[keys[0].replace("$$", "")] = part.get("stepTitle") or part.get("text", "")
    return found


@pytest.fixture(scope="module")
def specs(questions):
    return [Maths(key=key, form=infer_form(key, wording)) for key, wording in questions.items() if is_readable(key)]


def test_nearly_every_key_is_readable(questions, specs):
    assert len(specs) > 1900
    # The rest are damaged at the source: a lost plus sign, as in 16n4c, a lost bracket, or a word.
    unread = questions.keys() - {spec.key for spec in specs}
    assert [key for key in unread if not re.fullmatch(r"(\d+[a-z]){2}|[A-Z]+|[^)]*\([^)]*", key)] == []


def test_every_key_is_right_as_a_person_would_type_it(specs):
    assert [(s.key, s.form) for s in specs if grade(s, to_keyboard(s.key)).verdict != "right"] == []


@pytest.mark.parametrize("locale", ["en", "de"])
def test_every_key_is_right_as_the_product_types_it(specs, locale):
    assert [s.key for s in specs if grade(s, right_response(s, locale), locale).verdict != "right"] == []


def test_no_key_is_right_with_its_last_number_changed(specs):
    def changed(key):
        return re.sub(r"\d+(?=\D*$)", lambda digits: str(int(digits[0]) + 1), to_keyboard(key))

    # No coefficient matters to an equation whose solution is zero.
    solved_by_zero = re.compile(r"\b0\b|^(\d+)\b.*=\1\b")
    numbered = [s for s in specs if re.search(r"\d", s.key) and not ("=" in s.key and solved_by_zero.search(s.key))]
    assert [s.key for s in numbered if grade(s, changed(s.key)).verdict != "wrong"] == []


def test_the_benchmark_agrees_with_the_labelled_cases(capsys):
    path = SHARED / "answers" / "cases.csv"
    assert answers.main([str(path)]) == 0
    with path.open(encoding="utf-8", newline="") as file:
        assert capsys.readouterr().out.split() == [case["verdict"] for case in csv.DictReader(file)]
