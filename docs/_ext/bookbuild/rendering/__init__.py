"""Making the site, its zip and its PDFs from the records."""
