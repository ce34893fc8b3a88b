"""What a rater sees, and what the researcher sees of raters."""
