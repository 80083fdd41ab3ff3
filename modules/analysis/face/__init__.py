"""What a face is doing, from its landmarks."""
