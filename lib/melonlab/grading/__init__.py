"""Exercises, questions, and the marking of both."""
