"""Reading a class list as a school saves it."""
