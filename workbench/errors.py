"""The one error that users are meant to read."""


class EarmarkError(Exception):
    """A refusal. Its message is plain text that names the cause and the remedy."""
