"""Plays a recording on the stage."""
