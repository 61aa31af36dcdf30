"""The Lesson page: exercises that the engine marks."""
