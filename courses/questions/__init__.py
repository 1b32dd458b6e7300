"""Question types and their grading. No Django."""
