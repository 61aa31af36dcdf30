from stsim_core.ui import controls

controls.texts()
controls.settings_button()
