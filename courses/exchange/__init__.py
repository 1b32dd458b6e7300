"""File formats, one file each, into the course document."""
