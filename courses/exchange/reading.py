"""What reading a file gives, whatever its format."""

from dataclasses import dataclass, field

from courses.design.document import CourseDocument


class UnreadableFile(Exception):
    """The message names the cause, in words for the person who chose the file."""


@dataclass(frozen=True)
class Remark:
    where: str
    reason: str


@dataclass(frozen=True)
class Reading:
    document: CourseDocument
    skipped: list[Remark] = field(default_factory=list)  # left out
    changed: list[Remark] = field(default_factory=list)  # kept, but not exactly as written
