"""Third stage: which mentions are sounds, and whether the parse can be trusted."""
