"""From a study's data folder to a tidy table, a codebook, tests and a report."""
