"""Who looks at whom, where on the agent the partner's gaze falls, and what a tracker says of the eyes."""
