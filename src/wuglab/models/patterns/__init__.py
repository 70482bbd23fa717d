"""The alternation patterns between cells, their contexts, and how well they predict one cell from another."""
