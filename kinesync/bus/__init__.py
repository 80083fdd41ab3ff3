"""Peer-to-peer delivery over ZeroMQ. Each module binds one socket, and its readers connect to it."""
