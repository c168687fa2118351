"""Runs the steps of a build in order, skipping those whose inputs have not changed."""
