"""The figures of chapter 5, one to a file."""
