"""Functions for worker processes, which must be able to import them quickly."""

import time

from plyset.solutions import InputError


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def square_or_refuse(number):
    if number < 0:
        raise InputError(f"{number} is negative", places=["somewhere"])
    return number**2
