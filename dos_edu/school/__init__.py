"""What only a school needs. A notebook's blocks load none of it."""
