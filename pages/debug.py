from stsim_core.app.debug.debug_page import page

page()
