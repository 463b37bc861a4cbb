"""What an author writes: directives, roles, and the checks on them."""
