"""The Streamlit app: what its pages share, and a folder for each page."""
