"""Classes, enrolments, visits, answers, decisions and stored policies."""
