"""Wiring files: which modules run, with what settings, and who reads whom."""
