"""One file per model. Each runs in a host, with only NumPy and its own library."""
