"""A package, so that a child process finds these tests and not those that some library installed."""
