"""The exercises of chapter 3."""

from melonlab.grading.exercises.regression import lines, probabilities, reports, solvers

EXERCISES = (
    lines.FIT_LINE,
    lines.WEIGHTED_LINE,
    lines.R_SQUARED,
    lines.LEAST_SQUARES,
    lines.RIDGE,
    reports.HOUSING_ERRORS,
    lines.DOUBLING_TIME,
    probabilities.SIGMOID,
    probabilities.SHIFTED_PROBABILITY,
    probabilities.LOSS,
    probabilities.MEASURED_GRADIENT,
    probabilities.GRADIENT,
    solvers.DESCENT,
    solvers.NEWTON,
    solvers.AGAINST_THE_REST,
    reports.ADMISSIONS_REPORT,
)
