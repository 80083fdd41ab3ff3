"""A grid of settings and seeds over a wiring, on the simulated clock."""
