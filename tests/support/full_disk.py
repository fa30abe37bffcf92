"""A disk that fills: the system refuses what a write would add beyond some size."""

from contextlib import contextmanager


@contextmanager
def full_disk(beyond):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (beyond, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
