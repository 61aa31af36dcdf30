"""A visitor's own pairs."""

from contextlib import suppress

from stsim_core.app.upload import upload_box
from stsim_core.app.upload_keeping import Given
from stsim_core.app.upload_reading import PAIRS, OwnPairs
from stsim_core.base.errors import StsimError

_EXAMPLE = """text1, text2, label (optional)
The doctor saw the infant., The physician saw the baby., yes
The match was a draw., The match burned his hand., no"""


def own_pairs() -> OwnPairs | None:
    """Draws the upload, which says why if there are no pairs to show."""
    label = "Upload CSV, TSV, xlsx, Parquet or JSON"
    return upload_box(PAIRS, label, _EXAMPLE, sample={"data": "sample"})


def own_texts() -> tuple[str, ...]:
    """The texts of the pairs that this visitor has given, if any."""
    with suppress(StsimError):  # Sentence pairs says what is wrong
        if (read := Given(PAIRS).reading()) and read.data:
            return (*read.data.pairs["text1"].tolist(), *read.data.pairs["text2"].tolist())
    return ()
