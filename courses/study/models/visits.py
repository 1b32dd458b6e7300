from django.db import models
from django.db.models import Q

from courses.design.models import Release


class Visit(models.Model):
    """One learner's time on one module of one release. Only its helpfulness changes after it closes."""

    enrolment = models.ForeignKey("Enrolment", models.CASCADE, related_name="visits")
    release = models.ForeignKey(Release, models.RESTRICT, related_name="+")
    decision = models.OneToOneField("Decision", models.CASCADE, related_name="visit")
    module = models.CharField(max_length=100)
    # The questions, fixed at opening, and a summary of the answer rows, so that a step reads one row.
    slots = models.JSONField(default=list)
    unsent = models.JSONField(default=dict)  # "slot.part" to a response that is typed but not yet checked
    helpfulness = models.PositiveSmallIntegerField(null=True, blank=True)
    seconds = models.FloatField(default=0)
    opened_at = models.DateTimeField()
    active_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    personal_data = ("enrolment", "slots", "unsent", "helpfulness")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment"], condition=Q(closed_at=None), name="one_open_visit")
        ]

    def __str__(self) -> str:
        return f"Visit {self.pk} to {self.module}"
