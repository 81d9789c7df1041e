"""The exercises of chapter 4."""

from melonlab.grading.exercises.trees import id3, pruning, splits, titanic

EXERCISES = (
    id3.ENTROPY,
    id3.INFORMATION_GAIN,
    id3.BEST_COLUMN,
    id3.ID3,
    id3.CLASSIFY,
    splits.GAIN_RATIO,
    splits.C45_CHOICE,
    splits.BEST_THRESHOLD,
    splits.GAIN_WITH_GAPS,
    splits.GINI_INDEX,
    splits.BEST_SUBSET,
    splits.REGRESSION_CUT,
    pruning.PRUNE_TREE,
    titanic.FILL_AGES,
    titanic.TITANIC_ACCURACY,
)
