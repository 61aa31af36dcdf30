from stsim_core.ui.walkthrough import page

page()
