import pytest

from courses.design.actions import import_document
from courses.design.document import CourseDocument
from courses.design.releases import published
from rlagent.table import Table
from tests.sample import FIGURE, sample_data

WORDS = [f"word{number}" for number in range(400)]
BODY = " ".join(WORDS)


def publish(edit=None, body=BODY, **changes):
    """Returns the modules whose edition is this release's."""
    data = sample_data(**changes)
    modules = {module["id"]: module for objective in data["objectives"] for module in objective["modules"]}
    modules["sums-extra"]["body"] = body
    if edit:
        edit(modules, {question["id"]: question for question in data["questions"]})
    release = import_document(CourseDocument.model_validate(data), publish=True).release
    return {key for key, edition in published.one(release.pk).content.editions.items() if edition == release.number}


def fix_typos(modules, questions):
    modules["sums-lesson"].update(
        title="Renamed", minutes=9, body=modules["sums-lesson"]["body"].replace("Count", "Cuont")
    )
    questions[modules["sums-low"]["pool"][0]]["prompt"] += " Please."
    modules["sums-high"]["pool"].reverse()


def rewrite_questions(modules, questions):
    for key in modules["sums-low"]["pool"]:
        questions[key].update(prompt="A shop sells pears in bags of several sizes; how many did it sell?", hints=[])


@pytest.mark.parametrize(
    ("changes", "reopened"),
    [
        ({"edit": fix_typos, "body": BODY.replace("word7 ", "wrod7, ")}, set()),
        ({"body": " ".join(WORDS[:200] + ["other"] * 200)}, {"sums-extra"}),
        ({"body": " ".join(WORDS[:200])}, {"sums-extra"}),
        ({"edit": rewrite_questions}, {"sums-low"}),
        ({"edit": lambda modules, _: modules["sums-low"].update(level="high")}, {"sums-low"}),
        ({"assets": {"bar.svg": FIGURE + b" "}}, {"sums-lesson", "products-lesson"}),
    ],
)
def test_a_change_of_substance_makes_a_new_edition_and_a_typo_does_not(db, changes, reopened):
    publish()
    assert publish(**changes) == reopened


def test_small_edits_add_up(db):
    publish()
    assert [bool(publish(body=" ".join(WORDS[cut:]))) for cut in (30, 60, 90, 120)] == [False, False, True, False]


def test_the_policy_forgets_a_modules_visits_only_when_its_substance_changes(student, worker):
    def visits():
        student.do("sums-high")
        return Table.loads(bytes(worker().table)).model.modules["sums-low"].visits

    publish(fix_typos)
    assert visits() == 1
    publish(rewrite_questions)
    assert visits() == 0
