"""The recipe of the built-in gesture pack."""
