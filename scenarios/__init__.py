"""The built-in scenarios: wirings with their rules, movements and gesture packs."""
