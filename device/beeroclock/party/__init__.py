"""One night at one table: seats, luck, strength, undo, tallies and records."""
