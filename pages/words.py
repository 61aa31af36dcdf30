from stsim_core.ui.words import page

page()
