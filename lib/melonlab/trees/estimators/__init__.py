"""The trees as scikit-learn estimators."""
