"""Markdown for lesson pages."""

from nbconvert.filters.markdown_mistune import IPythonRenderer
from voila.exporter import VoilaMarkdownRenderer


class LinkedImages(VoilaMarkdownRenderer):  # type: ignore[misc]
    """Leave images as links. Voila's own inlining hangs the page when it runs inside JupyterLab."""

    image = IPythonRenderer.image
