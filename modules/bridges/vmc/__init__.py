"""Drives an avatar in a game engine, through the VMC protocol."""
