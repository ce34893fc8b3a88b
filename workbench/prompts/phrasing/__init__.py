"""Fifth stage: the ways to state, weaken and deny one event."""
