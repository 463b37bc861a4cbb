"""Things to play with, which load what a script trained."""
