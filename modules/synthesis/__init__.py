"""Turns decisions into a moving body."""
