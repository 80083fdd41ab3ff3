"""Lab Streaming Layer, for trackers and bridges: the only code that touches pylsl."""
