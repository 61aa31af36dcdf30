"""A worksheet's answers as one row, for marking."""

from stsim_core.app.walkthrough.family import Scene
from stsim_core.app.walkthrough.svsm_family import corpus_of
from stsim_core.engine.union_set import Vectors
from stsim_core.views.vectors import item_names

ANSWER_COLUMNS = (
    *("text1", "text2", "word", "candidate"),
    *(f"part1_{name}" for name in ("U", "V1", "V2", "cosine", "sense_number", "sense")),
    *(f"part2_{name}" for name in ("measure", "U", "V1", "V2", "score", "moved_by")),
    *("settings", "note", "method", "part1_scores"),
)


def answers(scene: Scene) -> dict[str, object]:
    """By column, for those that this worksheet has."""
    walk, changed = scene.walk, scene.walk.settings.changed()
    settings = "; ".join(f"{name}={value}" for name, value in changed.items()) or "the paper's"
    row: dict[str, object] = {"settings": settings, "method": walk.method}
    if scene.family.whole:
        corpus = corpus_of(scene)
        v1, v2 = (" ".join(f"{value:.3f}" for value in vector) for vector in corpus.vectors)
        row |= {"part2_measure": walk.method, "part2_V1": v1, "part2_V2": v2}
        return row | {"part2_score": round(corpus.trace.score, 3), "note": corpus.trace.note}
    if focus := scene.found:
        scores = (f"{c.sense}={scene.printed(c.score)}" for c in focus.word.candidates)
        row |= {"word": focus.word.text, "candidate": focus.number}
        row |= {"part1_sense_number": focus.winner.number, "part1_sense": focus.winner.sense}
        row["part1_scores"] = " ".join(scores)
        if isinstance(vectors := getattr(focus.working, "vectors", None), Vectors):
            row |= _working("part1", vectors) | {"part1_cosine": round(vectors.cosine, 3)}
    score, without = (round(each, 3) for each in walk.both_scores(walk.measure))
    row |= {"part2_score": score, "part2_moved_by": round(score - without, 3)}
    row |= {"part2_measure": walk.measure, "note": walk.sentences.note}
    return row | _working("part2", walk.sentences.vectors)


def _working(part: str, trace: Vectors) -> dict[str, object]:
    v1, v2 = (" ".join(f"{cell.value:.3f}" for cell in cells) for cells in (trace.v1, trace.v2))
    return {f"{part}_U": " ".join(item_names(trace).values()), f"{part}_V1": v1, f"{part}_V2": v2}
