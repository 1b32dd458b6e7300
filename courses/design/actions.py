"""Everything that changes a course."""

from __future__ import annotations

from hashlib import sha256

from django.db import transaction

from courses.accounts.models import User
from courses.core import audit, files
from courses.questions.schema import Question

from . import drafts, editions, releases
from .document import CourseDocument
from .models import Course, CourseRole, Release, ReleasedQuestion
from .releases import Content, searchable


def import_document(
    document: CourseDocument, *, actor: User | None = None, owner: User | None = None, publish: bool = False
) -> Course:
    """Make the document the draft of the course with its slug, all or nothing."""
    stored = {name: files.store(name, content) for name, content in document.assets.items()}
    rows = list(drafts.rows_of(document, stored))
    with transaction.atomic():
        course, created = Course.objects.update_or_create(slug=document.slug, defaults={"title": document.title})
        drafts.replace(course, rows)
        audit.record(actor, "course.imported", course, created=created, questions=len(document.questions))
        if owner:
            grant_role(course, owner, CourseRole.Role.OWNER, actor=actor)
        if publish:
            course.release = publish_course(course, actor=actor)
    return course


@transaction.atomic
def grant_role(course: Course, user: User, role: str, *, actor: User | None = None) -> None:
    CourseRole.objects.update_or_create(course=course, user=user, defaults={"role": role})
    audit.record(actor, "role.granted", course, user=user.pk, role=role)


@transaction.atomic
def revoke_role(course: Course, user: User, *, actor: User | None = None) -> None:
    if CourseRole.objects.filter(course=course, user=user).delete()[0]:
        audit.record(actor, "role.revoked", course, user=user.pk)


@transaction.atomic
def publish_course(course: Course, *, actor: User | None = None) -> Release:
    """Freeze the drafts as the newest release. Unchanged drafts make no new one."""
    # The lock keeps two publishers from taking the same number.
    course = Course.objects.select_for_update().get(pk=course.pk)
    outline, questions, assets = drafts.assemble(course)
    texts = {question.id: question.model_dump_json() for question in questions}
    hashes = {key: sha256(text.encode()).hexdigest() for key, text in texts.items()}
    problems = {question.id: question.problem for question in questions if question.problem}
    release = course.releases.order_by("number").last()
    number = release.number + 1 if release else 1
    draft = Content(outline=outline, hashes=hashes, problems=problems, assets=assets)
    kept = _kept_editions(release, draft, {question.id: question for question in questions}) if release else {}
    numbers = {module.id: kept.get(module.id, number) for module in outline.modules}
    content = draft.model_copy(update={"editions": numbers}).model_dump_json()

    if release is None or release.content != content:
        ReleasedQuestion.objects.bulk_create(
            [ReleasedQuestion(hash=hashes[key], content=text) for key, text in texts.items()],
            batch_size=500,
            ignore_conflicts=True,
        )
        titles = [
            outline.title,
            outline.summary,
            *(u.title for u in outline.units),
            *(o.title for o in outline.objectives),
        ]
        release = Release.objects.create(
            course=course,
            number=number,
            content=content,
            title=outline.title,
            summary=outline.summary,
            objective_count=len(outline.objectives),
            search_text=searchable(" ".join(titles)),
        )
    if course.release_id != release.pk:
        course.release = release
        course.save(update_fields=["release"])
        audit.record(actor, "course.published", course, release=release.number)
    return release


def _kept_editions(last: Release, draft: Content, questions: dict[str, Question]) -> dict[str, int]:
    """Each module is compared with its edition's first release, so that many small edits add up."""
    current = Content.model_validate_json(last.content).editions
    rows = Release.objects.filter(course=last.course_id, number__in=set(current.values())).values_list("number", "pk")
    firsts = {number: releases.published.one(pk) for number, pk in rows}
    kept = {}
    for module in draft.outline.modules:
        if module.id not in current:
            continue
        first = firsts[current[module.id]]
        before, content = first.modules[module.id], first.content
        hashes = {key: content.hashes[key] for key in before.pool}
        is_same = editions.has_same_role(before, module)
        is_untouched = before == module and hashes.items() <= draft.hashes.items() and content.assets == draft.assets
        if is_same and not is_untouched:
            stored = releases.questions.many(hashes.values())
            was = editions.substance(before, {key: stored[digest] for key, digest in hashes.items()}, content.assets)
            is_same = editions.is_same_substance(was, editions.substance(module, questions, draft.assets))
        if is_same:
            kept[module.id] = current[module.id]
    return kept
