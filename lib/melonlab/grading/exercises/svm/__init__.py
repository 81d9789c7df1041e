"""The exercises of chapter 6."""

from melonlab.grading.exercises.svm import kernels, margins, several, smo

EXERCISES = (
    margins.PLANE_DISTANCES,
    margins.MARGIN_WIDTH,
    margins.HINGE_OBJECTIVE,
    margins.HINGE_GRADIENT,
    kernels.KERNEL_FEATURES,
    kernels.GAUSSIAN_KERNEL,
    kernels.KERNEL_SCORES,
    smo.DUAL_VALUE,
    smo.BETA_LIMITS,
    smo.VIOLATING_PAIR,
    smo.SMO_STEP,
    smo.SVM_INTERCEPT,
    smo.TRAIN_SVM,
    several.PAIRWISE_VOTE,
    several.SVM_SPECIES,
)
