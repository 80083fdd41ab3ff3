"""Xsens MVN's network streamer."""
