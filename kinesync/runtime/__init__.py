"""Runs modules: a process each on the wall clock, or all together on a simulated one."""
