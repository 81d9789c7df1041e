"""The course as a static book."""
