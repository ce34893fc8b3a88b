"""Generators and the host process that runs them."""
