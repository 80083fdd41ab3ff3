"""User studies: their files, their order, their visits and their results."""
