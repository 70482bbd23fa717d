"""Minimal generalisation (Albright & Hayes 2003), which `--model rules` names."""
