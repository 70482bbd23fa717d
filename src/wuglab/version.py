"""The release, which every result names in its signature."""

__version__ = "0.2.0"
