"""Tools for working on Kinesync itself."""
