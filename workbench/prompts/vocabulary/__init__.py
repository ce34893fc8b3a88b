"""What Earmark knows of words, and of which go together."""
