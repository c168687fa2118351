"""Readers for binary formats. They know nothing of builds."""
