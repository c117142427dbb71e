"""What the kernel's environment says about the server that runs it."""

import os


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


def log_out_path() -> str | None:
    """Only a school's hub has one. Binder is a hub too, but nobody can log back in there."""
    prefix = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    return f"{prefix}logout" if prefix and not on_binder() else None
