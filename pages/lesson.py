from stsim_core.app.lesson.lesson_page import page

page()
