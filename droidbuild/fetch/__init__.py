"""Brings outside files into the cache: downloads and archives."""
