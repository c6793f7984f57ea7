"""Waiting for another process. The limit only keeps a broken test from hanging."""

import time

PATIENCE_SECONDS = 120


def wait_until(condition):
    """Return the first true result of calling `condition`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "The awaited condition never came about."
        time.sleep(0.02)
    return result
