"""Microsoft's Kinect v2."""
