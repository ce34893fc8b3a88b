"""What this machine has and lacks. Standard library only: it runs before any install."""
