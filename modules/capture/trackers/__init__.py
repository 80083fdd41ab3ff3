"""Motion capture systems, depth cameras and headsets."""
