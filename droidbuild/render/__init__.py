"""Turns a plan into text, through the Jinja templates."""
