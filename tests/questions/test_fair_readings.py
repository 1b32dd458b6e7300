"""Answers that a teacher would accept or ask about, beside near neighbours that stay wrong."""

import pytest

from courses.questions.grading import grade
from courses.questions.presenting import describe_key, right_response
from courses.questions.schema import Maths, Number, ShortText


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        ("last in, first out", "last in first out", "right"),
        ("last in, first out", "Last-in-first-out", "right"),
        ("last in first out", "last in, first out!", "right"),
        ("last in, first out", "first in last out", "wrong"),
        ("heap", "Heap!", "right"),
        ("heap", "a heap", "right"),
        ("an heir", "a heir", "wrong"),
        ("70a9c", "70a 9c", "right"),
        ("10 kg", "10kg", "right"),
        ("12", "1 2", "wrong"),
        ("n", "n!", "wrong"),
        ("println!", "println", "wrong"),
        ("a[i]", "a i", "wrong"),
        ("1,2", "1 2", "wrong"),
        ("i,j", "i j", "wrong"),
        ("max(lo, hi)", "max(lo hi)", "wrong"),
        ("re-sign", "resign", "wrong"),
    ],
)
def test_punctuation_counts_only_where_it_could_be_the_point(key, typed, verdict):
    assert grade(ShortText(accepted=(key,)), typed).verdict == verdict


def test_case_sensitive_text_keeps_its_punctuation():
    assert grade(ShortText(accepted=("Hello, world",), case_sensitive=True), "Hello world").verdict == "wrong"


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        *(("-4.5", typed, "right") for typed in ("-(9/2)", "(-9/2)", "(-9)/2", "9/(-2)", "-(4.5)", "-(4 1/2)")),
        ("4.5", "(9)/(2)", "right"),
        ("4.5", "-(9/2)", "wrong"),
        ("4", "-(-4)", "unclear"),
        ("4", "(4)", "unclear"),
    ],
)
def test_a_number_may_have_brackets(key, typed, verdict):
    assert grade(Number(key=key), typed).verdict == verdict


@pytest.mark.parametrize(
    ("key", "typed", "verdict", "problem"),
    [
        (r"4y\sqrt{3y}", "4y√3y", "unclear", "ambiguous_root"),
        (r"\sqrt{3y}", "sqrt 3y", "unclear", "ambiguous_root"),
        (r"y\sqrt{3}", "√3y", "right", ""),
        (r"\sqrt{3y}", "√5y", "wrong", ""),
    ],
)
def test_a_root_that_may_cover_more_is_asked_about(key, typed, verdict, problem):
    result = grade(Maths(key=key), typed)
    assert (result.verdict, result.problem) == (verdict, problem)


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (r"\operatorname{sec}\left(x\right)", "1/cos(x)", "1/sin(x)"),
        (r"\sec^{2}x", "1+tan(x)^2", "sec(x^2)"),
        (r"\csc x\cot x", "cosec(x)/tan(x)", "csc(x)tan(x)"),
        (r"\arctan(1)", "pi/4", "pi/3"),
        (r"\arctan x", "tan^-1(x)", "cot(x)"),
        (r"\sin^{-1}(1/2)", "pi/6", "pi/3"),
        (r"\arccos(-1)", "pi", "0"),
        (r"\arccos(1)", "0", "pi"),
        (r"\operatorname{arcsec}(2)", "pi/3", "pi/6"),
        (r"\sinh x", "(e^x-e^(-x))/2", "cosh x"),
        (r"\operatorname{sech}(x)", "1/cosh(x)", "tanh(x)"),
    ],
)
def test_named_functions_are_functions(key, right, wrong):
    spec = Maths(key=key)
    verdicts = [grade(spec, typed).verdict for typed in (right, right_response(spec), wrong)]
    assert verdicts == ["right", "right", "wrong"]


def test_a_function_that_latex_lacks_is_shown_as_an_operator():
    assert describe_key(Maths(key="sech(x)")) == r"$$\operatorname{sech}\left(x\right)$$"


@pytest.mark.parametrize(
    ("key", "typed", "in_any_order", "in_order"),
    [
        ("9,4", "9.0 and 4", "right", "right"),
        ("9,4", "(9,4)", "right", "right"),
        ("9,4", "4, 9", "right", "wrong"),
        ("9,4", "y=4, x=9", "right", "right"),
        ("9,4", "9", "wrong", "wrong"),
        ("9,4", "[9,4)", "wrong", "wrong"),
        ("-3,3", "±3", "right", "right"),
    ],
)
def test_a_list_is_compared_by_value(key, typed, in_any_order, in_order):
    verdicts = [grade(Maths(key=key, ordered=ordered), typed).verdict for ordered in (False, True)]
    assert verdicts == [in_any_order, in_order]
