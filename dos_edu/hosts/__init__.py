"""Where a desk runs. A host only carries messages and keeps what is stored."""
