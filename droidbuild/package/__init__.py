"""Writes what is shipped: stripped libraries, the binary manifest, the archive, its signatures."""
