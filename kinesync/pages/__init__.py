"""Self-contained HTML pages with plots, for reports of recordings, studies and sweeps."""
