"""A guide and its fellow agents: they perform a script, and mind their visitors."""
