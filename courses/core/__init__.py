"""The audit trail, stored files and the rendering of text."""
