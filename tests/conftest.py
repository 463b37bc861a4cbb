import os

from hypothesis import settings

os.environ["MPLBACKEND"] = "agg"
os.environ["EDUBOOK_MNIST_MIRRORS"] = ""  # no test reaches a real mirror

settings.register_profile(
    "book", derandomize=True, database=None, deadline=None, max_examples=25
)
settings.load_profile("book")
