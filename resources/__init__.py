"""Data that ships with Earmark."""

from pathlib import Path

ROOT = Path(__file__).parent
