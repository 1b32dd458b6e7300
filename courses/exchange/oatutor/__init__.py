"""OATutor's content layout, described in docs/importing.md."""

from courses.exchange.oatutor.course import read, recognises

__all__ = ["read", "recognises"]
