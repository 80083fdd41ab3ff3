"""Simulated participants go through a whole study, before anyone is booked."""
