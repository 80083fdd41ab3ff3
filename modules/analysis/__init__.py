"""Features and gesture recognition."""
