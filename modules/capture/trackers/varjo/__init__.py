"""The eye tracker in Varjo's headsets."""
