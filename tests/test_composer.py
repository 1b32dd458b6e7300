from collections import Counter
from random import Random

import pytest

from courses.core.text import render
from courses.design.composer import Topic, compose
from courses.design.document import CourseDocument, Unit
from courses.questions.schema import Attribution, Hint, Number, Option, Question, SingleChoice


def question(name, *, hints=2, problem="", prompt=None, **fields):
    return Question(
        id=name,
        problem=problem,
        prompt=prompt or f"What is <{name}>?",
        answer=fields.pop("answer", Number(key="7")),
        hints=tuple(Hint(text=f"Hint {n}.") for n in range(hints)),
        **fields,
    )


def pile(size, **fields):
    return [question(f"q{n}", **fields) for n in range(size)]


def topic(questions, name="t"):
    return Topic(name, name.title(), "unit", questions)


def modules(questions):
    (objective,) = compose([topic(questions)])
    return {module.id.removeprefix("t."): module for module in objective.modules}


def random_topics(seed):
    """Topics that share problems, with problems of many steps and questions copied under new ids."""
    rng = Random(seed)
    problems = [
        [question(f"p{p}s{s}", problem=f"p{p}", hints=rng.randrange(5)) for s in range(rng.choice([1, 1, 1, 2, 3, 14]))]
        for p in range(rng.choice([1, 2, 5, 20, 90]))
    ]
    for copy in range(len(problems) // 5):
        problems.append([question(f"copy{copy}", prompt=rng.choice(rng.choice(problems)).prompt)])
    return [
        topic([step for steps in rng.sample(problems, rng.randint(1, len(problems))) for step in steps], f"t{n}")
        for n in range(rng.randint(1, 5))
    ]


@pytest.mark.parametrize("seed", range(60))
def test_any_piles_make_a_course_whose_assessments_stay_secret(seed):
    topics = random_topics(seed)
    questions = {question.id: question for topic in topics for question in topic.questions}
    course = CourseDocument(
        slug="c",
        title="C",
        units=(Unit(id="unit", title="Unit"),),
        objectives=compose(topics),
        questions=tuple(questions.values()),
    )
    steps = Counter(question.problem for question in questions.values())
    for module in course.modules:
        assert module.draw <= len(module.pool)
        pooled = Counter(questions[key].problem for key in module.pool)
        assert all(count == steps[problem] for problem, count in pooled.items() if problem)
        if module.kind == "assessment":
            others = [other for other in course.modules if other is not module]
            elsewhere = "".join(other.body + "".join(questions[key].prompt for key in other.pool) for other in others)
            assert not [key for key in module.pool if questions[key].prompt in elsewhere]
    assert all(any(module.kind == "exercise" for module in objective.modules) for objective in course.objectives)


def test_a_full_pile_fills_every_role_and_wastes_nothing():
    composed = modules(questions := pile(30))
    assert list(composed) == ["lesson", "extra-1", "extra-2", "low", "medium", "high", "assessment"]
    assert composed["lesson"].draw == 2
    assert len(composed["assessment"].pool) >= 2 * composed["assessment"].draw == 10
    uses = [sum(q.id in m.pool or q.prompt in m.body for m in composed.values()) for q in questions]
    assert uses == [1] * 30


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (1, ["medium"]),
        (2, ["medium", "assessment"]),
        (3, ["lesson", "medium", "assessment"]),
        (5, ["lesson", "low", "high", "assessment"]),
    ],
)
def test_a_tiny_pile_gets_what_it_can_fill(size, expected):
    assert list(modules(pile(size))) == expected


def test_questions_without_solutions_make_few_examples():
    assert list(modules(pile(5, hints=0))) == ["low", "medium", "high", "assessment"]
    assert sum(module.body.count("## Example") for module in modules(pile(60, hints=0)).values()) == 2


def test_a_huge_pile_keeps_visits_short():
    composed = modules(pile(3000))
    assert len(composed["assessment"].pool) == 30
    assert max(module.minutes for module in composed.values()) < 10


def test_levels_rise_with_the_length_of_the_solution():
    composed = modules([question(f"q{n}", hints=n % 10) for n in range(60)])
    low, medium, high = ([int(key[1:]) % 10 for key in composed[level].pool] for level in ("low", "medium", "high"))
    assert min(low) < max(low) <= min(medium) <= max(medium) <= min(high) < max(high)


def test_a_long_problem_is_practised_and_its_minutes_say_so():
    steps = [question(f"s{n}", problem="long") for n in range(18)]
    composed = modules(pile(12) + steps)
    assert [key for key in composed["high"].pool if key.startswith("s")] == [step.id for step in steps]
    assert composed["high"].minutes > 2 * composed["assessment"].minutes


def test_topics_with_the_same_problems_each_get_an_assessment():
    objectives = compose([topic(pile(30), "first"), topic(pile(30), "review")])
    assert [
        len(objective.modules[-1].pool) for objective in objectives if objective.modules[-1].kind == "assessment"
    ] == [10, 10]


def test_a_reworded_copy_stays_with_its_original():
    questions = [question(f"{verb}{n}", prompt=f"{verb} $$x+{n}=100$$") for n in range(15) for verb in ("Solve", "Do")]
    assessed = modules(questions)["assessment"].pool
    assert {key[2:] for key in assessed if key.startswith("Do")} == {k[5:] for k in assessed if k.startswith("Solve")}


def test_one_wording_with_different_options_is_not_a_copy():
    answers = [SingleChoice(options=(Option(text=f"{n}", correct=True), Option(text="none"))) for n in range(20)]
    assert "assessment" in modules([question(f"q{n}", prompt="Which?", answer=a) for n, a in enumerate(answers)])


def test_the_order_of_the_pile_does_not_matter():
    assert modules(pile(40)) == modules(pile(40)[::-1])


@pytest.mark.parametrize("size", range(20, 60, 3))
def test_one_more_question_moves_few_others(size):
    def places(count):
        composed = modules([question(f"q{n}", hints=1 + n % 7) for n in range(count)])
        return {(key, name) for name, module in composed.items() for key in module.pool}

    moved = places(size) - places(size + 1)
    assert len(moved) <= 6
    assert len([key for key, name in moved if name == "assessment"]) <= 1


def test_an_example_states_its_problem_once_and_credits_its_source():
    credit = Attribution(source="A book", licence="CC BY 4.0")
    questions = [
        question(f"p{p}{part}", problem=f"p{p}", prompt=f"A tank leaks.\n\nPart {p}{part}?", attribution=credit)
        for p in range(3)
        for part in "ab"
    ]
    lesson = modules(questions)["lesson"]
    html = render(lesson.body)
    assert (html.count("A tank leaks."), html.count("<li>"), html.count("Answer:")) == (1, 4, 2)
    assert lesson.attribution == credit


def test_a_topic_without_questions_is_refused():
    with pytest.raises(ValueError, match="has no questions"):
        compose([topic([])])
