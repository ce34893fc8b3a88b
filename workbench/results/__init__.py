"""Figures computed from a study."""
