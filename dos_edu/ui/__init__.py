"""The desk that shows a view and takes its taps, and the controls that views are made of."""
