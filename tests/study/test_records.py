import pytest
from django.apps import apps

from courses.design.actions import import_document
from courses.design.document import CourseDocument
from courses.design.models import Draft, Release, ReleasedQuestion
from tests.sample import sample_data, sample_document


@pytest.mark.parametrize("model", [m for m in apps.get_models() if m.__module__.startswith("courses.")])
def test_every_model_declares_its_personal_data(model):
    fields = model._meta.fields
    links_to_people = {f.name for f in fields if f.related_model is apps.get_model("accounts.User")}
    assert links_to_people <= set(model.personal_data) <= {field.name for field in fields}


def test_a_result_cannot_be_rewritten(student):
    result = student.do("sums-low", right=False)
    result.rating = 10
    with pytest.raises(TypeError, match="append-only"):
        result.save()


def test_publishing_the_same_course_again_makes_no_release(course):
    import_document(sample_document(), publish=True)
    assert Release.objects.count() == 1
    assert not Draft.objects.exclude(edits=0).exists()


def test_a_release_stores_only_the_questions_that_changed(course):
    before = ReleasedQuestion.objects.count()
    data = sample_data()
    data["questions"][0]["prompt"] = "Reworded."
    assert import_document(CourseDocument.model_validate(data), publish=True).release.number == 2
    assert ReleasedQuestion.objects.count() == before + 1
    assert Draft.objects.get(edits=1).key == data["questions"][0]["id"]


def test_a_circle_of_prerequisites_is_refused_by_name():
    data = sample_data()
    data["objectives"][0]["requires"] = ["products"]
    with pytest.raises(ValueError, match="sums → products → sums"):
        CourseDocument.model_validate(data)
