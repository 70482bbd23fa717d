"""Tags as a grammar book shows them: in words, in the conventional order, and in a grid."""
