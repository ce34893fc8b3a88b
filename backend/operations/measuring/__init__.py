"""The stages of `measure`."""
