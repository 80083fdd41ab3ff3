"""Scripts: what agents say and do, written in YAML."""
