"""Writing pages as HTML, with what surrounds them."""
