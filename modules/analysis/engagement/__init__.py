"""How closely each visitor of a shared world attends."""
