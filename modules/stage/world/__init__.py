"""A shared world on the stage: what pages see of it, and the visitors that they bring."""
