"""Third stage: which mentions are sounds."""
