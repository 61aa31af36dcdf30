"""The box in which a visitor adds files of other systems' answers, and what comes of them."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from stsim_core.app.board import board, show, warn
from stsim_core.app.contest.prediction_files import Judged, judged, kind_of_upload
from stsim_core.app.page_parts import fine_print
from stsim_core.app.upload import refusal_of, uploader
from stsim_core.app.upload_keeping import Given
from stsim_core.app.waiting import progress_bar
from stsim_core.base.errors import StsimError
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.predictions import AnswerKind, Predictions
from stsim_core.evaluation.jobs import summary
from stsim_core.views.markup import action, note, tag

T = TypeVar("T")

_SECONDS_AN_ANSWER = 3e-5


class PredictionsBox:
    """Each corpus has files of its own."""

    def __init__(self, kind: AnswerKind, corpus: str) -> None:
        self.kind, self.given = kind, Given(kind_of_upload(kind, corpus))

    def draw(self) -> None:
        uploader(self.given, f"Add another system: a file of its {self.kind.noun}s", adds=True)
        fine_print(f"A {self.kind.noun} on each line, or an id and its {self.kind.noun}.")
        items = [
            tag("li", name, " ", action("Remove", to={"file": at}, cls="link", data_id=name))
            for at, name in enumerate(self.given.file.get("names", ()))
        ]
        if items:
            board(tag("ul.small", items), key="predictions", on_change=self._remove)

    def _remove(self, event: dict[str, Any]) -> None:
        self.given.remove(int(event["file"]))

    def systems(
        self,
        data: Hashable,
        items: ItemColumns,
        reserved: Collection[str],
        judge: Callable[[Predictions], tuple[T, list[str]]],
    ) -> list[T]:
        """From the files, and from the data's own columns. What is amiss with any is said here."""
        if refusal := refusal_of(self.given):
            warn(refusal)
        names: Sequence[str] = self.given.file.get("names", ())
        try:
            read = self.given.reading()
        except StsimError as error:
            warn(str(error))
            read, names = None, ()
        if names and not read:
            warn(f"Too large for this tab to keep over a reload: {', '.join(names)}. Add again.")
        files = tuple(zip(names, read.data or (), strict=False)) if read else ()
        if not (files or items.predicted):
            return []
        name = judged, data, read and read.id, tuple(names), tuple(reserved)
        task = partial(judged, files, items, self.kind, tuple(reserved), judge)
        seconds = _SECONDS_AN_ANSWER * len(items.rows) * (len(files) + len(items.predicted))
        with progress_bar() as waiting:
            found: Judged[T] = summary(name, task, seconds, waiting)
        for problem in found.problems:
            warn(problem)
        if found.notes:
            show(note(tag("div", each) for each in found.notes))
        return found.systems
