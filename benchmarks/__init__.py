"""The box beside the one that a maker would write first. docs/speed.md has the method."""
