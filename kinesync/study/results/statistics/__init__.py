"""Tests and intervals on one value per participant and condition. They know nothing of studies."""
