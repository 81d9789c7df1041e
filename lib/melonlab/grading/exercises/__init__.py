"""The exercises: a module for each chapter, whose EXERCISES are in notebook order."""
