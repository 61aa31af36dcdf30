"""One colour for each role, from Okabe and Ito's set for colour-blind readers.

These are for figures, and read on light and dark. base.css has the same roles for HTML.
"""

FIRST = "#2f87c9"  # the gloss, Text 1, V1
SECOND = "#e69f00"  # the context, Text 2, V2
PARAPHRASE = "#009e73"  # also: right
NOT_PARAPHRASE = "#d55e00"  # also: wrong
WITH_WSI = "#b5649a"
WITHOUT_WSI = "#858d99"
NEUTRAL = "#858d99"
SERIES = (FIRST, SECOND, PARAPHRASE, NOT_PARAPHRASE, WITH_WSI, "#56b4e9", NEUTRAL)
LOW_TO_HIGH = ((0.0, "#ecb78c"), (0.5, "#ffffff"), (1.0, "#8dbde1"))  # under black text
# Low to high. Translucent, so that the theme's own text colour reads on it.
SCALE = ((0.0, "rgba(47,135,201,0.04)"), (1.0, "rgba(47,135,201,0.75)"))
