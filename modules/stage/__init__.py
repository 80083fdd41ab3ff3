"""The server behind the browser view."""
