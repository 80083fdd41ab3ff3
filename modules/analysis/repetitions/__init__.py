"""Finding, counting and measuring repetitions."""
