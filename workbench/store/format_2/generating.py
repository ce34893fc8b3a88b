"""What format 2 adds for clips and paid requests."""

STATEMENTS: tuple[str, ...] = ()
