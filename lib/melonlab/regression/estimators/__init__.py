"""scikit-learn estimators that run the algorithms to their end."""
