"""The views of scores on a set of pairs, which the MSRP and Sentence pairs pages share."""
