"""Bodies and faces from pictures. Most of this needs the `webcam` extra to import."""
