"""Binder starts Jupyter itself; this gives it the lessons and the settings of `dos-edu`."""

from dos_edu.hosts.jupyter.folder import prepare_folder
from dos_edu.hosts.jupyter.settings import lesson_settings

# Binder lends its machines for free, and has shorter idle limits of its own.
settings = lesson_settings(prepare_folder().path, end_idle_kernels=False)
get_config().merge(settings)  # noqa: F821 - Jupyter provides it.
