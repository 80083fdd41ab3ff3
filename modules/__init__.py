"""The built-in modules. Kinesync finds them through entry points, as it does anyone else's."""
