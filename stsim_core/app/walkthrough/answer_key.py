"""A worksheet's answers as one row, for marking."""

from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.engine.union_set import Vectors

ANSWER_COLUMNS = (
    *("text1", "text2", "word", "candidate"),
    *(f"part1_{name}" for name in ("U", "V1", "V2", "cosine", "sense_number", "sense")),
    *(f"part2_{name}" for name in ("measure", "U", "V1", "V2", "score", "moved_by")),
    "settings",
    "note",
)


def answers(walk: Walk, focus: WalkFocus | None) -> list[object]:
    part1: list[object] = [""] * 8
    if focus:
        working, winner = _working(focus.working.vectors), focus.winner
        part1 = [focus.word.text, focus.number, *working, winner.number, winner.sense]
    with_wsi, without = walk.scores[walk.measure]
    part2 = [walk.measure, *_working(walk.sentences.vectors), round(with_wsi - without, 3)]
    settings = "; ".join(f"{name}={value}" for name, value in walk.settings.changed().items())
    return [*walk.texts, *part1, *part2, settings or "the paper's", walk.sentences.note]


def _working(trace: Vectors) -> list[object]:
    v1, v2 = (" ".join(f"{cell.value:.3f}" for cell in cells) for cells in (trace.v1, trace.v2))
    return [" ".join(item.word for item in trace.union), v1, v2, round(trace.cosine, 3)]
