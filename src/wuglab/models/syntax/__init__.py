"""Regular syntax inside a paradigm: phrases, separable particles and reduplication.

A model of single words can neither move nor repeat a part of its lemma. This layer does so on its behalf.
"""
