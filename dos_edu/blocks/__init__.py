"""What a notebook is made of. A block's file has its state, its view and its description."""
