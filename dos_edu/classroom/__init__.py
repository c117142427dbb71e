"""For teachers: worksheets and class reports, as files."""
