"""Simulated visitors, for a world with nobody in it."""
