"""One module for each format. Any module here is a reader, and has two functions:

`recognise(source)` gives the format's name or None, from a few bytes, for a cut file too.
`read(source, neighbours)` gives the `Model`.
"""
