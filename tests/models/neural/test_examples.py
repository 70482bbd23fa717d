import numpy as np
import torch
from toy_transducer import language, stems

from wuglab.models.neural.examples import Examples
from wuglab.models.neural.vocabulary import Vocabulary

TABLE = language([*stems(2000), "ka " * 50])
EXAMPLES = Examples(TABLE, Vocabulary.of(TABLE, False), torch.device("cpu"))
NEEDED = ((TABLE["lemma"].str.len_chars() + 2) * (TABLE["form"].str.len_chars() + 2)).sum()


def lattice(groups):
    batches = map(EXAMPLES.batch, groups)
    return sum(batch.lemmas.numel() * batch.forms.shape[1] for batch in batches)


def test_a_long_phrase_does_not_pad_the_short_words_in_scoring():
    groups = EXAMPLES.by_length(50_000)
    assert sorted(np.concatenate(groups)) == list(range(len(TABLE)))
    assert lattice(groups) < 1.3 * NEEDED


def test_an_epoch_has_every_row_and_little_padding():
    batches = EXAMPLES.shuffled(128, np.random.default_rng(0))
    groups = [part for _ in range(35) for part in next(batches)]
    assert set(np.concatenate(groups)) == set(range(len(TABLE)))
    assert lattice(groups) < 2 * NEEDED
