"""The Compare page: the measures on one axis, and the working behind each."""
