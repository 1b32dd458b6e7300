"""Faults that authors make, each beside a sound question that must be left alone."""

import pytest

from courses.questions.grading import grade
from tests.exchange.samples import PNG, stored

pytestmark = pytest.mark.django_db

FALL = "A price falls from $$7.30$$ to $$7.10$$. Find the percent decrease."
CODE = "Give each number, then the first letter of its kind, as in 1a2c."


@pytest.mark.parametrize(
    ("prompt", "key", "right", "not_right"),
    [
        ("Enter the roots, with a comma between them.", "-1,7", "7, -1", "7"),
        ("Write the roots in any order.", "-1,7", "7, -1", "1,7"),
        ("Give the roots in ascending order.", "-5,5", "±5", "5,-5"),
        ("Find the sides (enter the answer as x,y).", "9,4", "(9, 4.0)", "4,9"),
        ("Give the first three terms.", "2,4,8", "2, 4, 8", "8,4,2"),
        (CODE, "70a9c", "9c, 70a", "9a70c"),
        ("Write it in hexadecimal.", "1a2b", "1a 2b", "2b1a"),
        ("Simplify $$\\sqrt{-49}$$", "N", "Not a real number", "7"),
        ("Which letter stands for nitrogen?", "N", "n", "not a real number"),
        ("Solve, or write DNE: $$\\sqrt{x}=-1$$", "DNE", "no solution", "1"),
        (FALL, "2.7", "2.74%", "2.8"),
        (FALL + " Round to the nearest tenth.", "2.7", "2.7%", "2.74"),
        ("What percent of 40 is 3?", "7.5", "7.50", "7.52"),
        ("A walk of 7 km takes 2 hours. Find the speed.", "3.5", "7/2", "3.52"),
        ("How long do they take together, in hours?", "\\frac{12}{7}", "1.71", "1.7"),
        ("How long do they take, as a fraction?", "\\frac{12}{7}", "12/7", "1.71"),
        ("Write the system.", "x+y=3 2x-y=0", "2x-y=0, x+y=3", "x+y=3"),
        ("How fast?", "Boat speed = 9, River speed = 2", ["9", "2"], ["2", "9"]),
    ],
)
def test_a_key_stands_for_what_it_means(imported, prompt, key, right, not_right):
    spec = imported(stepTitle=prompt, stepAnswer=[key], answerType="string")[0].answer
    assert grade(spec, right).verdict == "right"
    assert grade(spec, not_right).verdict == "wrong"


@pytest.mark.parametrize(("hint", "verdict"), [("It is approximately 4.2.", "right"), ("It is 4.2.", "wrong")])
def test_the_hints_may_show_that_a_key_is_rounded(imported, hint, verdict):
    question, _ = imported(stepTitle="Find the diagonal.", stepAnswer=["4.2"], hints=[{"text": hint}])
    assert grade(question.answer, "4.243").verdict == verdict


@pytest.mark.parametrize(
    ("prompt", "sound", "faulty"),
    [
        ("Solve:sqrt(t+2)=t", "2", "-1"),
        ("Solve $$x^2$$ $$-18$$ $$=$$ $$0$$", "\\pm 3\\sqrt{2}", "2\\sqrt{3}"),
        ("Solve, as $$variable=answer$$: $$1+\\frac{1}{k}=\\frac{6}{k^2}$$", "k=2, k=-3", "k=2, k=3"),
        ("Solve, rounding to tenths: $$x^3=10$$", "2.2", "2.1"),
        ("Solve by completing the square. $$x^2+2x=8$$", "2,-4", "(x+1)^2=9"),
        ("When is it undefined? Ex. 1,2\\n$$\\frac{1}{x^2+x-6}$$", "-3,2", "-2,3"),
        ("Evaluate $$2a-b$$ when $$a=4$$ and $$b=1$$", "7", "9"),
        ("Find the $$y$$ intercept of $$3x+y=5$$.", "(0,5)", "(0,3)"),
        ("How many cats and how many dogs are there?", "12,30", "1230"),
    ],
)
def test_only_a_key_that_fits_is_asked(imported, prompt, sound, faulty):
    for key in (sound, faulty):
        _, remarks = imported(about={"title": "How to Find Unknowns"}, stepTitle=prompt, stepAnswer=[key])
        assert any("pa" in module.pool for module in stored()[0].modules) == (key == sound)
        assert ("not asked" in remarks) == (key == faulty)


@pytest.mark.parametrize(
    ("prompt", "key", "is_asked"),
    [
        ("A mast is 1,20 feet tall. Find its shadow.", "5", False),
        ("Of the pages 1,20 and 7, find the last.", "20", True),
        ("Simplify.\\n(x/2)/(x/4", "2", False),
        ("Simplify.\\na) (x/2)/(x/4)", "2", True),
        ("Solve, and give the sum of the solutions: $$x^2-3x+2=0$$", "3", True),
        ("To solve it, square both sides: $$\\sqrt{x+1}=3$$", "x+1=9", True),
        ("Solve $$\\sin(x)=1$$", "90", True),
    ],
)
def test_a_garbled_question_is_not_asked(imported, prompt, key, is_asked):
    assert ("not asked" not in imported(stepTitle=prompt, stepAnswer=[key])[1]) == is_asked


@pytest.mark.parametrize(
    ("choices", "offered"),
    [
        (["$$(1,0)$$", "$$(2,0)I(1,0)I(0,3)$$"], ["$$(2,0)$$", "$$(1,0)$$", "$$(0,3)$$"]),
        (["It is.", "It is.IIt is not."], ["It is.", "It is not."]),
        (["$$1$$ or $$2$$", "$$3$$ or $$4I5$$ or 6I7"], ["$$3$$ or $$4$$", "$$5$$ or 6", "7", "$$1$$ or $$2$$"]),
        (["Odd.", "Odd.IEven."], ["Odd.", "Even."]),
        (["$$V=2I$$", "$$V=2I+3I+4I$$"], ["$$V=2I$$", "$$V=2I+3I+4I$$"]),
        (["I", "II", "III"], ["I", "II", "III"]),
        (["NaCl", "NaI"], ["NaCl", "NaI"]),
    ],
)
def test_choices_joined_by_a_capital_i_are_taken_apart(imported, choices, offered):
    options = imported(problemType="MultipleChoice", choices=choices, stepAnswer=choices[:1])[0].answer.options
    assert [option.text for option in options] == offered
    assert [option.text for option in options if option.correct] == choices[:1]


@pytest.mark.parametrize(
    ("choices", "correct"),
    [
        (["2 or 5", "5 or 2", "1 or 2"], [True, True, False]),
        (["3 cats, 4 dogs", "4 dogs, 3 cats", "4 cats, 3 dogs"], [True, True, False]),
        (["2, 5", "5, 2"], [True, False]),
    ],
)
def test_a_choice_that_says_the_same_as_the_key_is_right(imported, choices, correct):
    options = imported(problemType="MultipleChoice", choices=choices, stepAnswer=choices[:1])[0].answer.options
    assert [option.correct for option in options] == correct


def test_a_question_with_no_wrong_choice_is_not_asked(imported):
    _, remarks = imported(problemType="MultipleChoice", choices=["2 or 5", "5 or 2"], stepAnswer=["2 or 5"])
    assert "None of its choices is wrong. It is stored, but not asked." in remarks


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Classify: image1\\n##figure1.gif", "Classify:\n\n![Figure 1]"),
        ("Open the file image1", "Open the file image1"),
        ("$$x+y=1$$ $$x-y=3$$", "$$x+y=1$$, $$x-y=3$$"),
        ("A $$20-cent$$ stamp, $$20-xy$$", "A 20-cent stamp, $$20-xy$$"),
    ],
)
def test_leftovers_of_the_spreadsheet_are_tidied(imported, text, start):
    assert imported(stepTitle=text, files={"content-pool/p/figures/figure1.gif": PNG})[0].prompt.startswith(start)
