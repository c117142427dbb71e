"""Binder starts Jupyter itself; this gives it the lessons and the settings of `dos-edu`."""

from dos_edu.hosts.jupyter.folder import prepare_folder
from dos_edu.hosts.jupyter.settings import lesson_settings

get_config().merge(lesson_settings(prepare_folder().path))  # noqa: F821 - Jupyter provides it.
