"""Writing each chapter as a notebook and a script."""
