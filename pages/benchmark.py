from stsim_core.app.benchmark.benchmark_page import page

page()
