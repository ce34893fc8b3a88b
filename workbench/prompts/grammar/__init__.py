"""Second stage: from words to mentions of sources and what they do."""
