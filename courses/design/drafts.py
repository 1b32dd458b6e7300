"""The course document, to and from its draft rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from courses.questions.schema import Question

from .document import CourseDocument, Outline
from .models import Course, Draft

Part = Draft.Part
_LISTS = {"units": Part.UNIT, "misconceptions": Part.MISCONCEPTION, "questions": Part.QUESTION}


def rows_of(document: CourseDocument, stored_assets: dict[str, str]) -> Iterator[Draft]:
    whole = document.model_dump(mode="json", exclude={"assets", "slug"})
    for field, part in _LISTS.items():
        for position, content in enumerate(whole.pop(field)):
            yield Draft(part=part, key=content["id"], position=position, content=content)
    for position, objective in enumerate(whole.pop("objectives")):
        for place, module in enumerate(objective.pop("modules")):
            yield Draft(part=Part.MODULE, key=module["id"], parent=objective["id"], position=place, content=module)
        yield Draft(part=Part.OBJECTIVE, key=objective["id"], position=position, content=objective)
    for name, stored in stored_assets.items():
        yield Draft(part=Part.ASSET, key=name, position=0, content={"name": name, "stored": stored})
    yield Draft(part=Part.COURSE, key="", position=0, content=whole)


def replace(course: Course, rows: list[Draft]) -> None:
    """Make these the course's drafts. A row that stays the same keeps its edit counter."""
    existing = {(row.part, row.key): row for row in course.drafts.all()}
    changed = []
    for row in rows:
        old = existing.pop((row.part, row.key), None)
        if old is None or (old.content, old.parent, old.position) != (row.content, row.parent, row.position):
            row.course = course
            row.edits = old.edits + 1 if old else 0
            changed.append(row)
    Draft.objects.filter(pk__in=[row.pk for row in existing.values()]).delete()
    Draft.objects.bulk_create(
        changed,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["course", "part", "key"],
        update_fields=["content", "parent", "position", "edits"],
    )


def assemble(course: Course) -> tuple[Outline, list[Question], dict[str, str]]:
    """The drafts as an outline, its questions, and its stored files by name."""
    parts: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for part, parent, content in course.drafts.order_by("position", "key").values_list("part", "parent", "content"):
        parts[part, parent].append(content)
    outline = Outline(
        **parts[Part.COURSE, ""][0],
        slug=course.slug,
        units=tuple(parts[Part.UNIT, ""]),
        misconceptions=tuple(parts[Part.MISCONCEPTION, ""]),
        objectives=tuple(o | {"modules": parts[Part.MODULE, o["id"]]} for o in parts[Part.OBJECTIVE, ""]),
    )
    questions = [Question.model_validate(content) for content in parts[Part.QUESTION, ""]]
    return outline, questions, {asset["name"]: asset["stored"] for asset in parts[Part.ASSET, ""]}
