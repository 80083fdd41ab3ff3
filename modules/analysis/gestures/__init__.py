"""Learning gestures from takes, and recognising them as they happen."""
