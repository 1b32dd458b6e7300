"""The words that learners read for modules, statuses and the agent's reasons."""

from django.utils.translation import gettext_lazy as _

from courses.design.document import Module
from courses.design.releases import Published

from .models import Decision

KINDS = {
    "lesson": _("Lesson"),
    "extra": _("Extra material"),
    "exercise": _("Exercise"),
    "assignment": _("Assignment"),
    "assessment": _("Assessment"),
}
LEVELS = {"low": _("low level"), "medium": _("medium level"), "high": _("high level")}
STATUSES = {
    "locked": _("Locked"),
    "open": _("Ready to start"),
    "started": _("In progress"),
    "set_aside": _("Set aside"),
    "passed": _("Passed"),
}
OWN_CHOICE = _("You chose this one yourself.")
REASONS = {
    "begin": _("This is a good place to begin “%(objective)s”."),
    "probe": _("A few questions will show how much of “%(objective)s” you know already."),
    "read": _("Your ratings so far suggest that the lesson will help more than further questions."),
    "extra": _("Another explanation of “%(objective)s” is likely to help you most right now."),
    "misconception": _("Some of your answers point to a common mix-up, which this clears up: “%(about)s”."),
    "easier": _("The last one was hard going, so here is gentler practice to build on."),
    "practise": _("More practice at this level is the quickest way for you to master “%(objective)s”."),
    "harder": _("That went well, so here is something more demanding."),
    "ready": _("Your ratings suggest that you are ready to be assessed on “%(objective)s”."),
    "prerequisite": _("“%(about)s” builds on “%(objective)s”, so firming that up should help."),
    "move_on": _(
        "“%(about)s” has taken a lot of effort, so it is set aside for now and you can return to it any time."
    ),
    "return": _("You set “%(objective)s” aside earlier, and now is a good time for another go."),
    "review": _("It has been a while since “%(objective)s”, and a short review will make it stick."),
    "explore": _("This looks about as useful for you as the best choice, and trying it helps the course improve."),
}


def role(module: Module) -> str:
    return f"{KINDS[module.kind]}, {LEVELS[module.level]}" if module.level else str(KINDS[module.kind])


def why(decision: Decision, release: Published) -> str:
    if decision.chooser == Decision.Chooser.LEARNER:
        return str(OWN_CHOICE)
    named = release.misconceptions if decision.reason == "misconception" else release.objectives
    about = named[decision.about].title.rstrip(".") if decision.about in named else decision.about
    return REASONS[decision.reason] % {"objective": release.objective_of[decision.module].title, "about": about}
