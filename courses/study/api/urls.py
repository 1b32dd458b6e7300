from django.urls import include, path

from . import account, catalogue, course, describing, visit

course_patterns = [
    path("", catalogue.course, name="api-course"),
    path("enrol/", catalogue.enrol, name="api-enrol"),
    path("leave/", catalogue.leave, name="api-leave"),
    path("map/", course.course_map, name="api-map"),
    path("objectives/<str:objective_id>/", course.objective, name="api-objective"),
    path("read/<str:module_id>/", course.read, name="api-read"),
    path("start/", visit.start, name="api-start"),
]
visit_patterns = [
    path("answer/", visit.answer, name="api-answer"),
    path("", visit.visit, name="api-visit"),
    path("unsent/", visit.unsent, name="api-unsent"),
    path("hint/", visit.hint, name="api-hint"),
    path("finish/", visit.finish, name="api-finish"),
    path("opinion/", visit.opinion, name="api-opinion"),
]
urlpatterns = [
    path("visits/<int:visit_id>/", include(visit_patterns)),
    path("token/", account.token, name="api-token"),
    path("me/", account.me, name="api-me"),
    path("me/token/", account.revoke_token, name="api-revoke-token"),
    path("courses/", catalogue.catalogue, name="api-catalogue"),
    path("courses/<slug:slug>/", include(course_patterns)),
    path("enrolments/", catalogue.enrolments, name="api-enrolments"),
    path("join/", catalogue.join, name="api-join"),
    path("files/<int:release_id>/<str:stored>", course.file, name="api-file"),
    path("schema/", describing.schema, name="api-schema"),
    path("docs/", describing.docs, name="api-docs"),
]
