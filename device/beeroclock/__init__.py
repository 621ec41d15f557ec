"""Beer O'Clock: a box that referees two drinking games."""
