"""Traces and tables as HTML or figures. Pure, so that pages and handouts share them."""
