"""Runs as a kernel of JupyterLite starts."""

import json
import os

from IPython.core.interactiveshell import InteractiveShell

from dos_edu.hosts.site.inside.on_demand import fetch_on_import

fetch_on_import(os.environ["DOS_EDU_PYTHON"], json.loads(os.environ["DOS_EDU_ON_DEMAND"]))
InteractiveShell.instance().Completer.use_jedi = False
