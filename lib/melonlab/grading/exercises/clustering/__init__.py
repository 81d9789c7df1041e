"""The exercises of chapter 5."""

from melonlab.grading.exercises.clustering import (
    distances,
    judging,
    kmeans,
    methods,
    variants,
)

EXERCISES = (
    distances.MINKOWSKI,
    distances.STANDARDISE,
    distances.JACCARD,
    distances.RECOMMEND,
    distances.COSINE,
    kmeans.NEAREST_CENTRE,
    kmeans.CLUSTER_MEANS,
    kmeans.SQUARED_ERROR,
    kmeans.KMEANS,
    kmeans.BEST_OF_STARTS,
    variants.SEEDING_CHANCES,
    variants.CANOPIES,
    variants.BATCH_UPDATE,
    variants.K_MEDIANS,
    methods.MEDOID,
    methods.POINT_KINDS,
    methods.LINKAGE_GAP,
    methods.RESPONSIBILITIES,
    judging.RAND_INDEX,
    judging.SILHOUETTES,
    judging.RETAIL_SHARES,
)
