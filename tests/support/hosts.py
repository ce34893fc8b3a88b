"""Drives a model host's generators to their end."""


def finish(steps):
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value
