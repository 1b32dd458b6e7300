from typing import Any

from django.db.models import Model

from courses.accounts.models import User

from .models import AuditEntry


def record(actor: User | None, action: str, subject: Model, **detail: Any) -> None:
    """Call it inside the transaction that makes the change. No actor means a command or a task."""
    AuditEntry.objects.create(
        actor=actor, action=action, subject_type=subject._meta.label_lower, subject_id=subject.pk, detail=detail
    )
