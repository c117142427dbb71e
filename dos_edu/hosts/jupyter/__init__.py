"""Starting the lessons: the working folder, Jupyter's settings and the local server."""
