"""First stage: from a caption to mended, plainer words."""
