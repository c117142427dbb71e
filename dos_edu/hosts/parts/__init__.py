"""A notebook read as parts, which every host without a kernel shows."""
