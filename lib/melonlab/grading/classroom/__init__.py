"""Mark many files at once, and report on them."""
