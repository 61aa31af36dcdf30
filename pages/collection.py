from stsim_core.app.collection.collection_page import page

page()
