from django.urls import path

from . import pages

urlpatterns = [
    path("", pages.agent, name="agent"),
    path("versions/", pages.versions, name="agent_versions"),
    path("objectives/<str:objective_id>/", pages.objective, name="agent_objective"),
]
