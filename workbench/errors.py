"""The one error that users are meant to read."""

import tempfile


class EarmarkError(Exception):
    """A refusal. Its message is plain text that names the cause and the remedy."""


def no_working_space(error: Exception) -> EarmarkError:
    return EarmarkError(
        f"Earmark needs working space in {tempfile.gettempdir()}: "
        f"{getattr(error, 'strerror', None) or error}. "
        "Free some space there, or set TMPDIR to another folder."
    )
