"""One body from a headset and a camera."""
