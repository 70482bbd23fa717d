"""How well does one cell of a paradigm predict another?"""
