"""Lessons: their files, their page and editor, and their questions on other pages."""
