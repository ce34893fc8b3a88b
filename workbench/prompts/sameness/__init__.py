"""Fourth stage: which mentions are one sound."""
