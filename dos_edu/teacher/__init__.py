"""The teacher's page, class lists, worksheets and reports."""
