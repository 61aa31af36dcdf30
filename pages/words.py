from stsim_core.app.words.words_page import page

page()
