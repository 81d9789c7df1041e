"""The concept questions of chapter 2."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "training error",
        "Model A has a training error of 0%, and model B of 8%. "
        "Which will do better on new samples?",
        (
            Option(
                "A, since it makes no mistakes.",
                "Nearest neighbour makes no training mistakes even on random labels.",
            ),
            Option(
                "B, since A must be overfitting.",
                "A may be, but on an easy problem a model can be perfect on old and new samples "
                "alike.",
            ),
            Option(
                "These numbers cannot tell.",
                "Both were measured on samples that the models were fitted to. "
                "Only unseen samples can tell.",
                right=True,
            ),
        ),
    ),
    Question(
        "seed",
        "You run the same hold-out twice with random_state=0. What do you get?",
        (
            Option(
                "The same split twice, whose score is as chancy as any other split's.",
                "Any whole number fixes the split. "
                "That makes the score repeatable, and no more accurate.",
                right=True,
            ),
            Option(
                "Two different splits, because 0 means no seed.",
                "0 is a seed like any other. Only None gives a fresh split each time.",
            ),
            Option(
                "The same split twice, so the score has no uncertainty.",
                "Another seed would give another score. Fixing one only hides the spread.",
            ),
        ),
    ),
    Question(
        "sorted folds",
        "Three plain folds of the iris table give an accuracy of 0. What is at fault?",
        (
            Option(
                "The model is overfitting.",
                "Even a wild overfit would be right sometimes. "
                "This model never saw the species that it is tested on.",
            ),
            Option(
                "The table is sorted by species.",
                "Each fold is one whole species, which is then absent from training. "
                "Stratify the folds.",
                right=True,
            ),
            Option(
                "Three folds are always too few.",
                "Three stratified folds work well on the same table.",
            ),
        ),
    ),
    Question(
        "out of bag",
        "A bootstrap sample is drawn from a million rows. "
        "About how many different rows does it hold?",
        (
            Option("A million.", "It has a million entries, but many of them are repeats."),
            Option("368,000.", "That is how many are left out."),
            Option(
                "632,000.",
                "Each row is missed with a chance of about 1/e, so a share 1 − 1/e appears.",
                right=True,
            ),
        ),
    ),
    Question(
        "which leaks",
        "Which of these, done to the whole table before cross-validation, is a leak?",
        (
            Option(
                "Converting grams to kilograms.",
                "The factor is fixed in advance, so nothing is learnt from the test rows.",
            ),
            Option(
                "Keeping the ten features that agree best with the label.",
                "The choice reads the labels of rows that are later used for testing. "
                "Make it inside each fold.",
                right=True,
            ),
            Option(
                "Shuffling the rows of independent samples.",
                "A shuffle learns nothing from the data. "
                "It would be a leak only if order mattered, as in a time series.",
            ),
        ),
    ),
    Question(
        "which error",
        "A cheap screening test sends people on to a thorough one. "
        "Missing an illness is far worse than a needless second test. Which measure suits it?",
        (
            Option(
                "F with β = 2.",
                "A β above 1 gives recall more weight, and recall falls with every missed illness.",
                right=True,
            ),
            Option(
                "F with β = 0.5.",
                "That favours precision, and so punishes needless second tests more than misses.",
            ),
            Option(
                "Recall alone.", "Sending everyone on has a recall of 1, and screens nobody out."
            ),
        ),
    ),
    Question(
        "default score",
        "You call cross_val_score(classifier, X, y) on data with 1% positives, and get 0.99. "
        "What have you learnt?",
        (
            Option(
                "Its F1 is 0.99.",
                'Unless you pass scoring="f1", '
                "it uses the model's own score method, which is accuracy.",
            ),
            Option(
                "Very little.",
                "That is its accuracy, and always answering no would also get 0.99.",
                right=True,
            ),
            Option(
                "It finds 99% of the positives.",
                "That would be recall. It may have found none of them.",
            ),
        ),
    ),
    Question(
        "auc",
        "You divide all of a model's scores by 10. What happens to its AUC?",
        (
            Option(
                "It is divided by 10.",
                "The axes of the ROC curve are rates. The scores themselves appear on neither.",
            ),
            Option(
                "It falls to 0.5, since no score now reaches the threshold.",
                "AUC uses every threshold, not just one.",
            ),
            Option(
                "Nothing.",
                "AUC depends only on the order of the scores. "
                "A fixed threshold, though, now gives different predictions.",
                right=True,
            ),
        ),
    ),
    Question(
        "p-value",
        "McNemar's test gives p = 0.2 for two models. What does that mean?",
        (
            Option(
                "Equally good models would differ this much, or more, one time in five.",
                "So chance could well explain the gap. "
                "A larger test set might still reveal a real one.",
                right=True,
            ),
            Option(
                "The chance that they are equally good is 0.2.",
                "The p-value assumes that they are equally good. "
                "It cannot also be the chance of that.",
            ),
            Option(
                "They have been shown to be equally good.",
                "A small test set fails to detect even large differences.",
            ),
        ),
    ),
    Question(
        "what more data cures",
        "A straight line is fitted to a wave. You give it a hundred times as much data. "
        "Which part of its error shrinks most, in proportion?",
        (
            Option("Bias².", "The mean fit is still a straight line, and still misses the wave."),
            Option(
                "Variance.",
                "Large training sets resemble each other, so their lines do too. "
                "But variance was the small part, so the error hardly falls.",
                right=True,
            ),
            Option("Noise.", "Noise is in the test labels. No training can remove it."),
        ),
    ),
)
