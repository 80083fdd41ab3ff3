"""SteamVR headsets, controllers and trackers."""
