from stsim_core.ui.debug import page

page()
