"""The 233 features of a moving body."""
