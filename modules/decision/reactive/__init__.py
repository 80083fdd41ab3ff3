"""A learned partner: a conditional variational autoencoder that answers one body's motion with another's."""
