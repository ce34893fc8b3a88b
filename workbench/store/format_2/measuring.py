"""What format 2 adds for cached features and measures of one clip."""

STATEMENTS: tuple[str, ...] = ()
