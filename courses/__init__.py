"""The Django apps, and the question types that they share."""
