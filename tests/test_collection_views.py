"""The Collections page's views, on collections that leave little to draw."""

import pytest

from stsim_core.app.collection.collection_map import CollectionMap
from stsim_core.app.collection.collection_state import CollectionState
from stsim_core.app.collection.text_lists import duplicate_list, search_results
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.corpora.text_rows import TextCollection
from stsim_core.evaluation.systems import system

SPANISH = ["El banco está cerca del río.", "Mi perro ladra toda la noche en el jardín."]


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (SPANISH, "not English"),
        (["?"], "has no words"),
        (["xqzt"], "No other text has anything in common"),
        (["<b>cat</b>"] * 5, "&lt;b&gt;cat"),
        (["cat", "cat!", "cat?", "cat.", "Cat"], "1.000"),
    ],
)
def test_every_view_has_something_to_say(texts, said):
    study = CollectionStudy(TextCollection(texts), system("lin"))
    before = study.under(system("dice"))
    for group in ("", "0", "7", "moved", "marked"):
        assert "point-map" in CollectionMap(study, CollectionState(group=group), before).html()
    assert said in CollectionMap(study, CollectionState(picked=0, pinned=4), before).html()
    assert "Lin without WSI" in search_results([study], "cats")
    repeated = len(texts) == 5
    assert ("5 texts in 1 group" in duplicate_list(study, study.duplicate_groups(1), 3)) == repeated


def test_a_switch_remembers_what_it_was_from():
    now = CollectionState(picked=3, group="2").changed({"measure": "lin"})
    assert (now.old_measure, now.old_senses, now.group) == ("", "gloss-context", "")
    assert now.picked == 3
    now = now.changed({"senses": "first-sense"})
    assert (now.old_measure, now.old_senses) == ("lin", "gloss-context")
    assert not now.changed({"data": "own"}).old_senses
