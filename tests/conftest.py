from hypothesis import settings

# The same examples on every run, and few enough to keep the suite short.
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")
