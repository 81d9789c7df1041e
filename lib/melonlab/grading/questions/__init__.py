"""The concept questions: a module for each chapter, with its QUESTIONS."""
