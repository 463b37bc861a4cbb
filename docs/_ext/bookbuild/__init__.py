"""Runs the scripts, renders the editions, and puts the site in place."""
