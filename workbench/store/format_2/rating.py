"""What format 2 adds for campaigns, packs and raters."""

STATEMENTS: tuple[str, ...] = ()
