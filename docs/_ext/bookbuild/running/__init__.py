"""Running a script once, into its record."""
