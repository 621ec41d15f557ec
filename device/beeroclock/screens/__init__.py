"""A gesture in, a scene out. No pixels."""
