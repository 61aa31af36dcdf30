"""What is known of each sense, as a row of numbers: its gloss, its relatives' and its uses."""

import numpy as np
import torch
from scipy import sparse

from stsim_core.lexicon import wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.neural import unit

WORD = 3  # the row of features that describes a use best, beside the sentence's
_AXES = 384, 256  # that are kept of those two
_GLOSS_ROWS = [2, 5, -1]


def half(array: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(array).bfloat16()


def standardised(parts: list[np.ndarray]) -> tuple[torch.Tensor, np.ndarray]:
    """The parts' features end to end, centred and of length 1; and the centre."""
    centre = np.concatenate([part[::20] for part in parts]).mean(axis=0, dtype=np.float32)
    found = torch.empty((sum(map(len, parts)), *centre.shape), dtype=torch.bfloat16)
    blocks = (part[at : at + 512] for part in parts for at in range(0, len(part), 512))
    done = 0
    for block in blocks:
        centred = torch.tensor(block).float() - torch.from_numpy(centre)
        found[done : (done := done + len(block))] = torch.nn.functional.normalize(centred, dim=2)
    return found, centre


class Descriptions:
    """`glosses` and `uses` are features, and `senses` says whose each use is."""

    def __init__(self, glosses: np.ndarray, uses: torch.Tensor, senses: np.ndarray) -> None:
        wn = wordnet()
        named = np.array(list(RELATIONS))[wn.link_relation]
        up, down = np.isin(named, ("@", "@i", "&")), np.isin(named, ("~", "~i"))
        kinds = [_links(keep) for keep in (up, down, ~up & ~down)]
        self._related = kinds[0] + kinds[1] + kinds[2]
        read = standardised([glosses])[0][:, _GLOSS_ROWS]
        own = read[:, -1].float().numpy()
        self.of_glosses = torch.cat(
            [
                read[:, -1],
                *(half(unit(links @ own)) for links in kinds),
                half(unit(self._related @ unit(self._related @ own))),
                read[:, :-1].flatten(1),
                half(np.eye(len(wn.category_names), dtype=np.float32)[wn.category]),
            ],
            dim=1,
        )
        reduced = map(_reduced, (uses[:, WORD], uses[:, -1]), _AXES)
        self._uses, self._senses = torch.cat([*reduced], dim=1).float().numpy(), senses

    def of_uses(self, shown: np.ndarray, wanted: np.ndarray) -> torch.Tensor:
        """For the wanted senses: the mean of their own shown uses, and of their relatives'."""
        at = np.flatnonzero(shown)
        seen, owner, times = np.unique(self._senses[at], return_inverse=True, return_counts=True)
        shares = (1 / (times + 1)).astype(np.float32)[owner]
        means = sparse.csr_array((shares, (owner, at)), (len(seen), len(shown))) @ self._uses
        itself = sparse.eye_array(len(wordnet()), dtype=np.float32, format="csr")
        own, theirs = (links[wanted][:, seen] @ means for links in (1.5 * itself, self._related))
        return torch.cat([half(own), half(unit(theirs))], dim=1)


def _links(keep: np.ndarray) -> sparse.csr_array:
    links = wordnet().links.select(keep)
    ones = np.ones(len(links.values), np.float32)
    return sparse.csr_array((ones, links.values, links.starts), (len(links), len(links)))


def _reduced(vectors: torch.Tensor, size: int) -> torch.Tensor:
    sample = vectors[::10].float()
    axes = torch.linalg.eigh(sample.T @ sample).eigenvectors[:, -size:]
    return vectors @ axes.bfloat16()
