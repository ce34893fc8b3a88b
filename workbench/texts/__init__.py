"""Text protocols: training pairs, their evaluation, and reading a judge's reply."""
