"""Bridges to programs and devices outside the platform."""
