"""Decoding, encoding and playing sound."""
