"""The analogy model: a word inflects as the words that resemble it do.

It is made of counts, so a lexeme can be left out by subtraction, with no refitting (equation 1).
"""

from wuglab.models.analogy.model import AnalogyLearner

__all__ = ["AnalogyLearner"]
