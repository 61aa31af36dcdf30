from stsim_core.app.pair_report.msrp_page import page

page()
