"""Reads droidbuild.yaml into a Project. Every mistake is reported, with its line and column."""
