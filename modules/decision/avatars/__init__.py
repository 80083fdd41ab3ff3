"""What an avatar does for its visitor: gaze, face, a raised hand, and control by the body."""
