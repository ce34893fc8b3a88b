"""Sound events, and the prompts written from them."""
