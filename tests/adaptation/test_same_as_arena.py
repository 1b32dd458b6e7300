"""The arena's figures are the site's only if its adapter and the site choose alike."""

from datetime import timedelta
from random import Random
from types import SimpleNamespace

from django.test import Client
from django.utils import timezone
from rest_framework.authtoken.models import Token

from benchmarks.arena_tutor import make
from courses.adaptation.training import train_course
from courses.design.actions import import_document
from courses.design.releases import published, questions
from courses.study.models import Enrolment, Visit
from tests.agent.support import simulated
from tests.conftest import person
from tests.sample import arithmetic, sample_document

TRAIN_EVERY = 40  # results


class Learner:
    def __init__(self, number):
        user = person(f"learner{number}")
        self.client = Client(headers={"Authorization": f"Token {Token.objects.create(user=user).key}"})
        self.post("courses/arithmetic/enrol/")
        self.id, self.study, self.rng = Enrolment.objects.get(user=user).pk, simulated(number), Random(number)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def answer(self, visit_id, number, is_right, tag):
        spec = questions.one(Visit.objects.get(pk=visit_id).slots[number - 1]["hash"]).answer
        path, response = (
            f"visits/{visit_id}/answer/",
            spec.key if is_right else spec.mistakes[0].answer if tag else None,
        )
        if self.post(path, number=number, response=response).json()["question"]["answer"]["is_open"]:
            self.post(path, number=number, attempt=2, response=None)


def test_the_same_learners_get_the_same_choices_by_http_and_through_the_adapter(db, monkeypatch):
    parts = [arithmetic("sums", "+"), arithmetic("products", "×", ["sums"]), arithmetic("more", "+", ["sums"])]
    document = sample_document(
        objectives=[objective for objective, _ in parts],
        questions=[question for _, asked in parts for question in asked],
        misconceptions=[{"id": f"{objective['id']}-minus", "title": "Minus"} for objective, _ in parts],
    )
    course = import_document(document, publish=True)
    seen_by_agent = published.one(course.release_id).course
    tutor, clock = make(seen_by_agent, 0), SimpleNamespace(now=timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)

    learners, choices, waiting = [Learner(number) for number in range(6)], [], {}

    def ask_tutor(learner):
        waiting[learner] = tutor.choose(learner.id)  # as the site does: when the last visit closes

    for learner in learners:
        learner.client.get("/api/v1/enrolments/")
        ask_tutor(learner)
    while learners:
        learner = learners.pop(0)
        started = learner.post("courses/arithmetic/start/")
        if waiting[learner] is None:
            assert started.json()["code"] == "nothing_left"
            continue
        visit, module = started.json(), seen_by_agent.module[waiting[learner]]
        assert visit["module"]["id"] == module.id
        choices.append(module.id)

        correct = [bool(score) for score in learner.study(module).scores]
        tags = [not right and learner.rng.random() < 0.4 and f"{module.objective}-minus" for right in correct]
        minutes, helpful = learner.rng.randint(2, 5), learner.rng.choice([None, 3, 9])
        clock.now += timedelta(minutes=minutes)
        for number, (right, tag) in enumerate(zip(correct, tags, strict=True), 1):
            learner.answer(visit["id"], number, right, tag)
        if not correct:
            learner.post(f"visits/{visit['id']}/finish/")
        if helpful is not None:
            learner.post(f"visits/{visit['id']}/opinion/", helpfulness=helpful)
        named = tuple(filter(None, tags))
        tutor.observe(
            learner.id,
            SimpleNamespace(module=module, minutes=minutes, correct=correct, misconceptions=named, helpful=helpful),
        )
        ask_tutor(learner)
        if len(choices) % TRAIN_EVERY == 0:
            tutor.train()
            train_course(course.pk, clock.now)
        learners.append(learner)

    assert len(choices) > 2 * TRAIN_EVERY
    assert len(set(choices)) > 12
