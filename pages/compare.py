from stsim_core.app.compare.compare_page import page

page()
