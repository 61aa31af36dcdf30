from stsim_core.app.pair_report.your_data_page import page

page()
