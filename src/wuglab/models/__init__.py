"""Models of inflection: p(form | lemma, tags)."""
