"""Metrics, intervals and the figures that the papers print."""
