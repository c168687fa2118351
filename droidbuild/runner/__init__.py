"""Starts processes, on this machine or in a container. No other code does."""
