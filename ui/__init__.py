"""Three thin fronts on the same operations: the window, the command line and the report."""
