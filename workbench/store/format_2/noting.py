"""What format 2 adds for notes and tags."""

STATEMENTS: tuple[str, ...] = ()
