"""A game of volleyball: the ball, the hands that meet it, and the rules."""
