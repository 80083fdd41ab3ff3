"""What a run's messages say about it: tables over time, and one number per outcome."""
