"""Drafts, the course document, the composer and releases."""
