"""Last stage: from the forms of several events to a prompt."""
