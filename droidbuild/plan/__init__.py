"""Decides what to build, and how. It starts no process and writes no file."""
