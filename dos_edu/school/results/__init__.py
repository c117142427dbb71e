"""The class report, from the pupils' progress."""
