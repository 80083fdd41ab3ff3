"""People tracked in pictures: from a browser, a webcam or a video."""
