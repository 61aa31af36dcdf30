"""The views of scores on a set of pairs, which the MSRP and Your data pages share."""
