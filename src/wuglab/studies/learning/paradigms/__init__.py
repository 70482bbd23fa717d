"""Full paradigms for the lexemes of a treebank."""
