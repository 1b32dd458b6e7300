import re
from html import unescape

import pytest

from courses.core.text import render
from courses.questions.grading import grade
from tests.exchange.samples import PNG, stored

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and x**2 + y**2",
        "a_b_ ___ `c` ~~d~~",
        "1. Not a list",
        "- 5",
        "> 3",
        "# of sides ## twice",
        "---",
        "[a](b) <https://example.org> &amp;",
        "$5 or $6, a\\b",
    ],
)
def test_text_that_looks_like_markdown_is_shown_as_written(imported, text):
    html = render(imported(stepTitle=text)[0].prompt, inline=True)
    assert "<" not in html
    assert unescape(html) == text


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        (r"One\nequal $$a \neq \nu$$\n$$b$$", "One\n\nequal $$a \\neq \\nu$$\n\n$$b$$"),
        (r"$$\operatorname{7.5}\left(x\right)+\operatorname{sgn}x$$", r"$$7.5\left(x\right)+\operatorname{sgn}x$$"),
        (r"$$3{xy}^2+\text{cm}^2$$", r"$$3xy^2+\text{cm}^2$$"),
        (r"$$3$$ $$___$$ $$sixty-one$$", r"$$3$$ \_\_\_ sixty-one"),
        (r"Open $$x+1\nNext", "Open $$x+1$$\n\nNext"),
        ("Cafe\u0301\0", "Café"),
        ("See ##https://youtu.be/abc##", "See\n\n[Video](https://youtu.be/abc)"),
    ],
)
def test_oatutors_markup_is_converted(imported, text, markdown):
    assert imported(stepTitle=text)[0].prompt == markdown


def test_a_step_carries_its_problem_and_its_credit(imported):
    about = {"title": "Rugs", "body": "A room.", "oer": "https://example.org/b <A book>", "license": 0}
    question, _ = imported(about=about, stepTitle="How wide?", stepBody="Be exact.", units="feet")
    assert question.prompt == "**Rugs**\n\nA room.\n\nHow wide?\n\nBe exact.\n\n(feet)"
    assert (question.attribution.source, question.attribution.source_url) == ("A book", "https://example.org/b")


def test_a_figure_is_named_by_what_it_really_is(imported):
    question, _ = imported(stepBody="##figure1.gif", files={"content-pool/p/figures/Figure1.gif": PNG})
    (name,) = stored()[2]
    assert name.endswith(".png")
    assert question.prompt.endswith(f"![Figure 1]({name})")


@pytest.mark.parametrize(
    ("prompt", "key", "fields", "right", "not_right"),
    [
        ("How many?", ["$$1,200$$"], {}, "1200", "1.2"),
        ("How many?", [12], {"answerType": None}, "12", "13"),
        ("How much?", ["$1.79"], {"answerType": "string"}, "1.79", "1.8"),
        ("Hur många?", ["0,5"], {"language": "se"}, "0,50", "5"),
        ("How far?", ["3.14"], {"answerType": "numeric", "precision": 2}, "3.1416", "3.15"),
        ("Factor $$x^2+5x+6$$", ["$$(x+2)(x+3)$$"], {}, "(3+x)(2+x)", "x^2+5x+6"),
        ("Faktorisera $$x^2+5x+6$$", ["$$(x+2)(x+3)$$"], {"language": "se"}, "(x+3)(x+2)", "x^2+5x+6"),
        ("As a decimal: 62%", ["$$0.62$$"], {}, ".62", "62%"),
        ("When $$x=2$$, what is twice its half?", ["$$2$$"], {}, "2.0", "1"),
        ("Find the numbers.", ["8,13"], {"answerType": "string"}, "13, 8", "8"),
        ("Enter adults,children", ["330,367"], {"answerType": "string"}, "330, 367", "367,330"),
        ("Name a root.", ["$$2$$", "$$-3$$"], {}, "-3", "3"),
        ("Half?", ["$$\\frac{1}{2}$$", "0.5"], {}, "1/2", "2"),
        ("Which sort?", ["merge", "heap sort"], {"answerType": "string"}, "Heap sort", "mereg"),
        ("In binary?", ["0110"], {"answerType": "string"}, "0110", "110"),
        ("How heavy?", ["$$\\frac{1}{2} \\text{ tonnes}$$"], {}, "1/2 tonnes", "2 tonnes"),
        ("Tickets?", ["42a105c"], {}, "42a105c", "105a42c"),
        ("Reduce.", ["$$\\begin{bmatrix} 1 & 2 \\\\ 3 & 4 \\end{bmatrix}$$"], {}, list("1234"), list("1324")),
        ("Fill in.", ['[["1","x"]]'], {"problemType": "GridInput"}, ["1", "x"], ["x", "1"]),
        (
            "How fast?",
            [],
            {
                "multiAnswer": {
                    "parts": [{"label": "Speed", "answers": [3]}, {"answers": ["knots"], "answerType": "string"}]
                }
            },
            ["3", "knots"],
            ["3", "mph"],
        ),
    ],
)
def test_a_typed_answer_is_judged_fairly(imported, prompt, key, fields, right, not_right):
    question, _ = imported(stepTitle=prompt, stepAnswer=key, **fields)
    locale = stored()[0].language
    assert grade(question.answer, right, locale).verdict == "right"
    assert grade(question.answer, not_right, locale).verdict != "right"


def test_a_repeated_choice_is_offered_once(imported):
    question, remarks = imported(problemType="MultipleChoice", choices=["$$5$$", "6", "$$5$$"], stepAnswer=["5"])
    assert [(option.text, option.correct) for option in question.answer.options] == [("$$5$$", True), ("6", False)]
    assert question.answer.shuffle
    assert "repeated" in remarks


@pytest.mark.parametrize("choices", [["A", "B", "C"], ["A", "Z z", "None of the above"]])
def test_choices_that_depend_on_their_order_keep_it(imported, choices):
    assert not imported(problemType="MultipleChoice", choices=choices, stepAnswer=["A"])[0].answer.shuffle


def test_variables_take_their_first_values(imported):
    question, remarks = imported(
        about={"variabilization": {"a": ["2", "4"], "sum": ["0"]}},
        variabilization={"sum": [3, 5]},
        stepTitle="One more than $$@{a}$$?",
        stepAnswer=["@{sum}"],
    )
    assert (question.prompt, question.answer.key) == ("One more than $$2$$?", "3")
    assert "first of each" in remarks


def test_hints_become_one_ladder_and_an_explanation(imported):
    inner = {"type": "hint", "title": "Find $$x$$", "text": "Count."}
    question, remarks = imported(
        hints=[
            {"type": "scaffold", "title": "Begin", "text": "Twice 21?", "hintAnswer": ["$$42$$"], "subHints": [inner]},
            {"type": "scaffold", "title": "Keyless", "text": "And then?"},
            {"type": "hint", "title": "Look", "text": "##gone.gif##"},
        ]
    )
    assert [(hint.title, hint.text, hint.answer and hint.answer.key) for hint in question.hints] == [
        ("Begin", "Twice 21?", "42"),
        ("Find $$x$$", "Count.", None),
        ("Keyless", "And then?", None),
    ]
    assert re.search("Twice 21.*42.*Count", question.explanation, re.DOTALL)
    assert re.search("Keyless.*plain hint.*gone.gif is missing", remarks)


def test_a_step_outlives_its_broken_hints(imported):
    question, remarks = imported(hints=b"[{")
    assert question.hints == ()
    assert "paDefaultPathway.json is not valid JSON" in remarks


@pytest.mark.parametrize(
    ("prompt", "key", "is_asked"),
    [
        ("Simplify $$\\frac{x^2}{x^6}$$", "x^4", False),
        ("Solve $$3r+8=29$$", "-7", False),
        ("Solve $$3r+8=29$$", "7", True),
        ("Simplify $$\\sqrt{x^6}$$", "x^3", True),
        ("Simplify $$i^{35}$$", "-i", True),
        ("Differentiate and simplify $$x^2+x$$", "2x+1", True),
        ("Find the domain's lower end, and simplify: $$\\sqrt{x-4}$$", "4", True),
        ("Divide $$\\frac{2}{3}$$", "0.67", True),
        ("The sum of a number and two is $$14$$.", "12", True),
    ],
)
def test_a_key_that_contradicts_its_question_is_stored_but_not_asked(imported, prompt, key, is_asked):
    _, remarks = imported(stepTitle=prompt, stepAnswer=[key])
    assert any("pa" in module.pool for module in stored()[0].modules) == is_asked
    assert ("does not fit" in remarks) != is_asked


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"stepBody": "##gone.gif##"}, "gone.gif is missing"),
        ({"stepBody": "##a.gif##", "files": {"content-pool/p/figures/a.gif": b"<html>"}}, "not a PNG"),
        ({"problemType": "Code"}, "Code"),
        ({"answerType": "short-essay"}, "essay"),
        ({"stepAnswer": [""]}, "no answer"),
        ({"stepAnswer": [float("nan")]}, "no answer"),
        ({"stepTitle": ""}, "no text"),
        ({"stepTitle": "@{a} + 1"}, "@{a}"),
        ({"stepAnswer": ["$$\\oint_C f$$"]}, "cannot be typed"),
        ({"stepAnswer": {"a": 1}}, "wrong shape at stepAnswer"),
        ({"problemType": "MatrixInput", "stepAnswer": ['[["1"],["2","3"]]']}, "equal length"),
        ({"problemType": "MultipleChoice", "choices": ["1", "2"]}, "not one of its choices"),
        ({"problemType": "MultipleChoice", "choices": ["$$5$$"]}, "options"),
        ({"skill": "juggling"}, "No lesson"),
        ({"files": {"content-pool/p/steps/pa/pa.json": b"{"}}, "pa.json is not valid JSON"),
        ({"files": {"content-pool/p/p.json": []}}, "p.json has the wrong shape"),
    ],
)
def test_a_step_that_cannot_be_used_is_listed_with_its_reason(imported, fields, reason):
    question, remarks = imported(**fields)
    assert question is None
    assert reason in remarks
