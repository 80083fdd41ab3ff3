"""OptiTrack's Motive, through its protocol NatNet."""
