"""The Debug page: why a word got its sense, and what would change that."""
