"""The learner of Janda & Tyers (2018): a character LSTM encoder-decoder with soft attention."""

from wuglab.models.seq2seq.learner import Seq2seqLearner as Seq2seqLearner
