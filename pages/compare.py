from stsim_core.ui.compare import page

page()
