"""A disk that fills."""

import resource
from contextlib import contextmanager


@contextmanager
def full_disk(after):
    """The system itself cuts each write short, and then fails it, once a file has that many bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (after, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
