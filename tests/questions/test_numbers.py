import pytest

from courses.questions.grading import grade
from courses.questions.schema import Number


def cases(table):
    return [(key, typed) for key, spellings in table.items() for typed in spellings.split(" | ")]


ANY_LOCALE = {
    "12": "12 | +12 | 012 | 12. | 12.0 | 12,00 | １２ | ١٢ | ۱۲ | १२ | ๑๒ | 24/2 | x = 12 | =12 | \u200f12\u200b | 12°",
    "-8.25": "-8.25 | −8,25 | – 8.25 | －８．２５ | (-8.25) | "
    "-8 1/4 | -8¼ | -33/4 | 33/-4 | -$8.25 | $-8.25 | -8,25 € | -٨٫٢٥",
    "0.75": ".75 | ,75 | ¾ | 3⁄4 | ³⁄₄ | 3 / 4 | 75% | 75 % | 7.5e-1 | 7,5E-01 | 0.75. | 0,750 | 1.5/2",
    "4200": "4 200 | 4\u202f200 | 4\u00a0200 | 4'200 | 4’200 | 4.2×10³ | 4.2 x 10^3 | 4,2·10^(3) | 42*10**2 | ٤٬٢٠٠",
    "7654321.5": "7,654,321.5 | 7.654.321,5 | 76,54,321.5 | 7 654 321,5 | 7'654'321.50 | R$ 7.654.321,50",
    "0.001": "10^-3 | 10⁻³ | 1e−3 | 0,001",
    "15": "15% | %15 | £15 | Rs. 15",
    "0": "-0 | 0.0 | 0/5 | 0e9",
}


@pytest.mark.parametrize(("key", "typed"), cases(ANY_LOCALE))
def test_a_spelling_that_can_mean_one_thing_is_right_in_every_locale(key, typed):
    for locale in ("en", "de_DE", "fr", "pt-BR", "hi", "ar", "de-CH", "klingon", ""):
        assert grade(Number(key=key), typed, locale).verdict == "right", locale


@pytest.mark.parametrize(
    ("key", "locale", "typed", "verdict"),
    [
        ("2750", "en", "2,750", "right"),
        ("2.75", "en", "2,750", "wrong"),
        ("2.75", "de", "2,750", "right"),
        ("2750", "de", "2,750", "wrong"),
        ("2750", "pt-BR", "2.750", "right"),
        ("2750", "es-MX", "2,750", "right"),
        ("2750", "de-ZZ", "2.750", "right"),
        ("2.75", "de_CH.UTF-8", "2.750", "right"),
        ("2.75", "fr", "2.750", "right"),
        ("2.718", "de", "2.718", "unclear"),
        ("2718", "fr", "2.718", "unclear"),
        ("9", "de", "2.718", "wrong"),
        ("9", "de", "9.000", "wrong"),
        ("1234.567", "en", "1234,567", "right"),
    ],
)
def test_the_locale_settles_one_mark_before_three_digits(key, locale, typed, verdict):
    assert grade(Number(key=key), typed, locale).verdict == verdict


@pytest.mark.parametrize(
    ("key", "tolerance", "inside", "outside"),
    [
        ("0.3", "0.1", "0.4", "0.4000000000000000000000000000001"),
        ("1.1", "±0.1", "1", "0.99"),
        ("-80", "2.5%", "-82", "-82.001"),
        ("0", "10%", "0", "0.0001"),
        ("1/3", "", "2/6", "0.3333333333333333"),
        ("9007199254740993", "", "9007199254740993", "9007199254740992"),
        ("6.02e23", "1%", "6e23", "6e22"),
    ],
)
def test_tolerance_edges_are_exact(key, tolerance, inside, outside):
    spec = Number(key=key, tolerance=tolerance)
    assert (grade(spec, inside).verdict, grade(spec, outside).verdict) == ("right", "wrong")


UNREADABLE = {
    "empty": "\u200b | \t",
    "not_a_number": "twenty | inf | 23 cm | --23 | 20+3 | 2³ | 2_3 | 0x17 | 23- | . | $ | 1 3/2 | 23 or 24 | 1/2/3",
    "separators": "2 3 | 2,3,4 | 2.3.4 | 2..3 | 1,23.4 | 23, 24",
    "division_by_zero": "0/0 | 2 3/0",
    "too_large": "1e99999999 | " + "9" * 61,
    "too_long": "2" * 501,
}


@pytest.mark.parametrize(("problem", "typed"), cases(UNREADABLE))
def test_what_is_not_one_number_is_asked_again(problem, typed):
    result = grade(Number(key="23"), typed)
    assert (result.verdict, result.problem) == ("unclear", problem)
