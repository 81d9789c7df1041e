"""The figures of chapter 3, one to a file."""
