from decimal import Decimal

from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.questions.grading import grade
from courses.questions.maths import is_readable
from courses.questions.presenting import describe_key, describe_response, read_as, right_response
from courses.questions.problems import MESSAGES
from courses.questions.schema import Maths, Number

from .examples import EVERY_TYPE

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)

PIECES = [*"xye0123456789+-*/^()[]{}|=<>,;._%±√²½∞ ", "sqrt", "root", "log", "sin", " or ", " and ", r"\frac", "1 1/2"]
FORMS = st.sampled_from(["any", "simplified", "factored", "expanded"])
LOCALES = st.sampled_from(["en", "de", "fr", "hi", "de_CH", "pt-BR", "ru", "sv", "en_IN", "es"])
soup = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
responses = st.recursive(
    st.text(max_size=8) | soup | st.sampled_from("abcx") | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=5,
)
expressions = st.recursive(
    st.sampled_from(["x", "y", "2", "3", "10", "1.5", "pi"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}-({})", "({})({})", "({})/({})", "-({})^2+{}", "abs({})*{}", "cbrt({})*{}"]),
        inner,
        inner,
    ),
    max_leaves=6,
).filter(is_readable)
nonzero = st.integers(-12, 12).filter(bool)


@quick
@given(responses, st.text(max_size=8) | LOCALES)
def test_any_response_in_any_locale_gets_a_grade_and_a_description(response, locale):
    for spec in EVERY_TYPE:
        result = grade(spec, response, locale)
        assert 0 <= result.score <= 1
        assert result.verdict not in ("unclear", "form") or result.problem in MESSAGES
        assert describe_response(spec, response)


@quick
@given(st.decimals(-(10**9), 10**9, places=3), st.sampled_from(["en", "de", "fr", "hi", "de_CH", "sv", "pt_BR"]))
def test_a_number_as_its_locale_prints_it_is_right(value, locale):
    typed = format_decimal(value, locale=locale)
    assert grade(Number(key=str(value)), typed, locale).verdict == "right"
    assert grade(Number(key=str(value + Decimal("0.001"))), typed, locale).verdict == "wrong"


@quick
@given(expressions, FORMS, LOCALES)
def test_a_key_passes_its_own_form_however_it_is_printed(key, form, locale):
    spec = Maths(key=key, form=form)
    assert grade(spec, right_response(spec, locale), locale).verdict == "right"
    assert grade(Maths(key=key), describe_key(spec)).verdict == "right"
    assert grade(spec, f"{key}+0.0001").verdict == "wrong"
    assert read_as(key)


@quick
@given(nonzero, nonzero, st.integers(2, 9))
def test_only_the_full_factorisation_is_factored(a, b, k):
    spec = Maths(key=f"{k}(x{a:+})(x{b:+})", form="factored")
    assert grade(spec, f"-{k}({-b}-x)({a}+x)").verdict == "right"
    assert grade(spec, f"({k}x{k * a:+})(x{b:+})").verdict == "form"
    assert grade(spec, f"{k}(x^2{a + b:+}x{a * b:+})").verdict == "form"


@quick
@given(nonzero, nonzero, nonzero)
def test_scaling_an_inequality_by_a_negative_number_flips_it(a, b, k):
    spec = Maths(key=f"{a}x<{b}")
    verdicts = [grade(spec, f"{k * a}x{sign}{k * b}").verdict for sign in "<>"]
    assert verdicts == (["right", "wrong"] if k > 0 else ["wrong", "right"])
