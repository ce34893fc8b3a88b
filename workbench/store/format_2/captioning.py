"""What format 2 adds for re-captions and measures of texts."""

STATEMENTS: tuple[str, ...] = ()
