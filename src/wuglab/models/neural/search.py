"""Beam search. A beam of one is greedy decoding."""

import torch
from torch import Tensor

from wuglab.models.neural.network import Hypotheses
from wuglab.models.neural.vocabulary import END_CODE

_SPACE = ord(" ")


def beam_search(hypotheses: Hypotheses, limits: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """[cells, width, length] codes and [cells, width] log-probabilities, best first.

    A form ends at its cell's limit of characters, and has no space at an edge or after another.
    Places that no form fills have probability zero.
    """
    device, longest = limits.device, int(limits.max())
    forms = torch.full((len(limits), width, longest + 1), END_CODE, device=device)
    log_probs = torch.full((len(limits), width), -torch.inf, dtype=torch.float64, device=device)
    log_probs[:, 0] = 0
    # The unfinished hypotheses, in the order of their rows: each one's cell, and its place in that beam.
    cell = torch.arange(len(limits), device=device)
    place = torch.zeros_like(cell)
    for length in range(longest + 1):
        codes, probabilities = hypotheses.candidates()
        ends, left = codes == END_CODE, limits[cell, None] - length
        after_space = forms[cell, place, length - 1, None] == _SPACE
        barred = ((left == 0) & ~ends) | (after_space & ends)
        barred |= (codes == _SPACE) & (after_space | (left == 1) | (length == 0))
        best, chosen = probabilities.masked_fill(barred, 0).topk(min(width, codes.shape[1]))

        # Each beam's options, [cells, width, choices]: a finished form can only stay as it is.
        cells, beam = cell.unique_consecutive(return_inverse=True)
        scores = log_probs.new_full((len(cells), width, best.shape[1]), -torch.inf)
        scores[:, :, 0] = log_probs[cells]
        scores[beam, place] = log_probs[cell, place, None] + best.log()
        options = torch.full(scores.shape, END_CODE, device=device)
        options[beam, place] = codes.gather(1, chosen)
        rows = torch.zeros_like(options[:, :, 0])
        rows[beam, place] = torch.arange(len(cell), device=device)

        kept_scores, kept = scores.flatten(1).topk(width)
        parents, written = kept // best.shape[1], options.flatten(1).gather(1, kept)
        written = written.masked_fill(kept_scores.isinf(), END_CODE)
        log_probs[cells] = kept_scores
        forms[cells, :, :length] = forms[cells[:, None], parents, :length]
        forms[cells, :, length] = written

        beam, place = (written != END_CODE).nonzero(as_tuple=True)
        if not len(beam):
            break
        cell = cells[beam]
        hypotheses = hypotheses.extend(rows[beam, parents[beam, place]], written[beam, place])
    return forms, log_probs
