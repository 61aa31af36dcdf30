"""The Compare page: one pair of texts under many measures."""
