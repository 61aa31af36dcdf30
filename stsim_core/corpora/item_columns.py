"""The file behind some pairs or words: predictions join by its columns, and results slice."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stsim_core.corpora.table import Table


@dataclass(frozen=True, eq=False)
class ItemColumns:
    """An item is a pair, or a word to be given a sense."""

    table: Table
    rows: Sequence[int]  # by item: its row in the table
    identity: tuple[int, int]  # the columns of the two texts, or of the text and the word
    gold: int | None = None
    predicted: Collection[int] = ()  # the columns that hold other systems' answers

    def by_item(self, cells: Sequence[str]) -> list[str]:
        return [cells[row] for row in self.rows]

    @classmethod
    def made_of(cls, **columns: Sequence[str]) -> "ItemColumns":
        """For a corpus that is no one table. Its first two columns are the `identity`."""
        rows = range(len(next(iter(columns.values()))))
        return cls(Table(tuple(columns), tuple(columns.values()), rows, True), rows, (0, 1))
