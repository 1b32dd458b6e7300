import pytest

from courses.questions.grading import grade
from courses.questions.schema import ShortText


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("hash table", "\ufeffHASH\u00a0\ttable.\n"),
        ("queue", "“Queue”."),
        ("queue", "ｑｕｅｕｅ"),
        ("queue", "que\u00adue\u200b"),
        ("café", "CAFE\u0301"),
        ("Moore's law", "Moore´s law"),
        ("first-in, first-out", "first–in,first—out"),
        ("depth-first", "depth first"),
        ("O(n^2)", "o( n² )"),
        ("H2O", "H₂O"),
        ("file", "ﬁle"),
        ("οδός", "ΟΔΌΣ"),
        ("etc.", "etc"),
        ("istanbul", "İstanbul"),
        ("東京", "東京。"),
        (".", "."),
    ],
)
def test_typography_does_not_count(key, typed):
    assert grade(ShortText(accepted=("other", key)), typed).verdict == "right"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("résumé", "resume"),
        ("C++", "C"),
        ("n!", "n"),
        ("102", "10²"),
        ("1.5", "15"),
        ("-1", "1"),
        ("a-b", "a b"),
        ("therapist", "the rapist"),
        ("stack", "stack or queue"),
        (".NET", "NET"),
        ('"a"', "a"),
        ("काम", "कम"),
    ],
)
def test_spelling_accents_and_symbols_count(key, typed):
    assert grade(ShortText(accepted=(key,)), typed).verdict == "wrong"


def test_case_counts_when_the_author_says_so():
    spec = ShortText(accepted=("pH",), case_sensitive=True)
    assert [grade(spec, typed).verdict for typed in (" pH. ", "ph")] == ["right", "wrong"]


def test_turkish_capitals_fold_the_turkish_way():
    spec = ShortText(accepted=("ışık",))
    assert [grade(spec, "IŞIK", locale).verdict for locale in ("tr-TR", "en")] == ["right", "wrong"]
