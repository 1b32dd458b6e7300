"""The pages that a learner uses. A view parses; an action writes."""
