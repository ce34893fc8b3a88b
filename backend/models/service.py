"""How a paid service's adapter says that a request cost nothing.

Any other error means that the request may have been charged.
"""

from workbench.errors import EarmarkError


class Refused(EarmarkError):
    """This prompt will not be made. Others may be."""


class Busy(EarmarkError):
    """Try again, after `seconds` if the service said how long."""

    def __init__(self, message: str, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


class Unusable(EarmarkError):
    """No request can work until the user changes something."""
