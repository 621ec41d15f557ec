"""What scripts/install does. Standard library only: nothing is installed yet."""
