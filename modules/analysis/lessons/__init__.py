"""Teaching a gesture during a run, hands-free."""
