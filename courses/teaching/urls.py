from django.urls import path

from . import pages

urlpatterns = [
    path("<slug:slug>/", pages.overview, name="class_overview"),
    path("<slug:slug>/joining/", pages.joining, name="class_joining"),
]
