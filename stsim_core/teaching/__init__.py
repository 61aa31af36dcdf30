"""The walk-through, its questions and the lesson, as data that pages and handouts show."""
