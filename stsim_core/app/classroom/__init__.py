"""The live class: the teacher asks, and students answer, on a channel beside Streamlit's."""
