"""Starting the lessons: the working folder, Jupyter's settings and the local server."""

# A kernel does not know its server's base URL, so the server leaves it the rules page's address.
RULES_VARIABLE = "DOS_EDU_RULES_ADDRESS"
