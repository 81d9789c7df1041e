"""The exercises of chapter 1."""

from melonlab.grading.exercises.concepts import learning, search, spaces

EXERCISES = (
    learning.TABLE_RULE,
    learning.ACCURACY,
    spaces.COUNT_HYPOTHESES,
    spaces.COVERS,
    spaces.COUNT_ACCEPTED,
    spaces.IS_CONSISTENT,
    spaces.ALL_HYPOTHESES,
    search.FIND_VERSION_SPACE,
    search.FIND_S,
    spaces.AT_LEAST_AS_GENERAL,
    search.SPECIALISE,
    search.BEST_QUESTION,
    learning.BOX_ACCURACIES,
)
