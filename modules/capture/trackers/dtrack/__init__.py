"""ART's DTrack."""
