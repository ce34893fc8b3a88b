"""The study file. All SQL lives here."""
