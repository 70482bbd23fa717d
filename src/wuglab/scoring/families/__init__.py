"""Families: lexemes that are built on one base and inflect alike, as *tener* and *mantener* do.

A model that has seen *mantuve* knows *tuve*, so a family leaves training together.
"""
