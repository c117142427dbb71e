"""`dos-edu-singleuser`: what JupyterHub starts for each pupil, in place of its own command."""

import sys
from importlib import import_module

from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import prepare_folder
from dos_edu.hosts.jupyter.settings import lesson_settings


def main() -> None:
    try:
        extension = import_module("jupyterhub.singleuser.extension")
        settings = lesson_settings(prepare_folder().path)
    except ModuleNotFoundError:
        sys.exit("dos-edu-singleuser needs JupyterHub. Install the kit with its hub extra.")
    except DosError as error:
        sys.exit(f"dos-edu-singleuser: {error}")
    # The usual launch_instance would drop the settings.
    extension.JupyterHubSingleUser.initialize_server(sys.argv[1:], config=settings).start()
