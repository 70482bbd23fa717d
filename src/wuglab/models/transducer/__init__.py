"""The hard monotonic attention transducer (Wu & Cotterell 2019), as published and in a compact form."""

from wuglab.models.transducer.learner import TransducerLearner as TransducerLearner
