"""OSC to and from Max, TouchDesigner and control surfaces."""
