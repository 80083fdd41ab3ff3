"""Sources of skeletons."""
