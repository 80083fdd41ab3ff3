"""Hobby trackers and game engines, through the VMC protocol."""
