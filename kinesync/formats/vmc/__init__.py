"""The VMC protocol: an avatar's bones and expressions as OSC messages."""
