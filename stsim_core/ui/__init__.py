"""Streamlit pieces. Nothing below this layer imports Streamlit."""
