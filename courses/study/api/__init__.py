"""The learner's API. Its views parse, call what the pages call, and reply with plain dicts."""
