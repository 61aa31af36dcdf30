from stsim_core.app.walkthrough.walkthrough_page import page

page()
