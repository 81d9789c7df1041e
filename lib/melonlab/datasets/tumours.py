"""The Wisconsin breast cancer table, which ships inside scikit-learn."""

import pandas as pd


def tumours() -> tuple[pd.DataFrame, pd.Series]:
    """30 measurements of the cell nuclei of 569 tumours, and each one's diagnosis."""
    from sklearn.datasets import load_breast_cancer  # slow to import

    found = load_breast_cancer()
    diagnosis = pd.Series(found.target_names[found.target], name="diagnosis")
    return pd.DataFrame(found.data, columns=found.feature_names), diagnosis
