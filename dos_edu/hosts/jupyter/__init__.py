"""Starting the lessons: the working folder, Jupyter's settings and the local server."""

# A kernel does not know its server's base URL, so the server leaves it the rules page's address.
RULES_VARIABLE = "DOS_EDU_RULES_ADDRESS"
CLASS_VARIABLE = "DOS_EDU_CLASS_ADDRESS"  # The same, for the page that starts a live class.
