"""The study and its logic: no Qt, no audio libraries, no models."""
