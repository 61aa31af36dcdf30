"""Reading and writing data files, the public corpora, and the built-in samples."""
