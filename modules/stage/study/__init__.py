"""A live study: the assistant's view and the participant's, served from one port."""
