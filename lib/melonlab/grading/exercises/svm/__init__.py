"""The exercises of chapter 6."""

from melonlab.grading.exercises.svm import dual, kernels, margins, several, smo, training

EXERCISES = (
    margins.PLANE_DISTANCES,
    margins.MARGIN_WIDTH,
    margins.HINGE_OBJECTIVE,
    margins.HINGE_GRADIENT,
    kernels.KERNEL_FEATURES,
    kernels.GAUSSIAN_KERNEL,
    kernels.KERNEL_SCORES,
    dual.DUAL_VALUE,
    dual.BETA_LIMITS,
    smo.VIOLATING_PAIR,
    smo.SMO_STEP,
    dual.SVM_INTERCEPT,
    training.TRAIN_SVM,
    several.PAIRWISE_VOTE,
    several.SVM_SPECIES,
)
