"""Last stage of the parser: whether its result can be trusted."""
