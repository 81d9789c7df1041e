"""The exercises of chapter 2."""

from melonlab.grading.exercises.evaluation import measuring, resampling, testing, thresholds

EXERCISES = (
    measuring.MSE,
    resampling.OUT_OF_BAG,
    resampling.STRATIFIED_FOLDS,
    resampling.OUT_OF_FOLD,
    resampling.FARM_SCORE,
    resampling.NESTED_ACCURACY,
    measuring.CONFUSION_TABLE,
    measuring.F_BETA,
    measuring.MACRO_F1S,
    thresholds.ROC_POINTS,
    thresholds.AUC_BY_PAIRS,
    thresholds.CHEAPEST_THRESHOLD,
    testing.MCNEMAR_P,
    testing.FIVE_BY_TWO_T,
    testing.MEAN_RANKS,
    measuring.BIAS_AND_VARIANCE,
    testing.TUMOUR_VERDICT,
)
