"""The imitation game: free movement, in which either player may lead."""
