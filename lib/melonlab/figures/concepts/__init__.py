"""The figures of chapter 1, one to a file."""
