"""Measurements of speed, memory and many-seed behaviour. Run each as `python -m benchmarks.NAME`."""
