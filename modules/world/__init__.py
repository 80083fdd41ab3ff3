"""The place that bodies share, and how they get about in it."""
