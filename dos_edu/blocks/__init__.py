"""What a notebook is made of. Each block is a plain state object with its view beside it."""
