"""The concept questions of chapter 3."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "vertical residuals",
        "You fit y from x by least squares. "
        "A friend fits x from y on the same scattered points, and draws the result on your axes. "
        "Is it the same line?",
        (
            Option(
                "Yes: each is the line closest to the points.",
                "Neither measures distance at right angles. "
                "Each measures it along the axis that it predicts.",
            ),
            Option(
                "No, but the two cross at the mean of the points.",
                "You minimise vertical misses and your friend horizontal ones. "
                "Both lines pass through the mean.",
                right=True,
            ),
            Option(
                "No, but the two are parallel.",
                "Both pass through the mean of the points, so parallel lines would be one and "
                "the same.",
            ),
        ),
    ),
    Question(
        "normal equations",
        "Why does a good solver avoid forming AᵀA?",
        (
            Option(
                "The normal equations are only an approximation.",
                "They are exact. The trouble comes from rounding.",
            ),
            Option(
                "They can lead to a local minimum.",
                "The squared error is a bowl or a trough, and every solution of them is at its "
                "bottom.",
            ),
            Option(
                "It squares the condition number, so rounding costs more digits.",
                "QR solves the same problem with a matrix that is conditioned as A itself is.",
                right=True,
            ),
            Option(
                "It is too large to store.",
                "It has one row and one column for each unknown, so it is usually far smaller "
                "than A.",
            ),
        ),
    ),
    Question(
        "linear in what",
        "Which of these cannot be fitted by one linear least-squares solve, with y as the label?",
        (
            Option(
                "b + w₁ sin(w₂x)",
                "w₂ is inside the sine, so the columns cannot be computed before the weights are "
                "known.",
                right=True,
            ),
            Option(
                "b + w₁x + w₂x³",
                "It draws a curve, but it is a weighted sum of the columns x and x³.",
            ),
            Option(
                "b + w₁ ln x₁ + w₂x₁x₂",
                "Compute the columns ln x₁ and x₁x₂ first, and what is left is a weighted sum.",
            ),
        ),
    ),
    Question(
        "large weight",
        "A model of rent has the weight 0.002 for floor area in square centimetres, and 40 for "
        "the number of windows. What follows?",
        (
            Option(
                "Windows matter far more than area.",
                "Flats differ by a few windows, and by hundreds of thousands of square "
                "centimetres.",
            ),
            Option(
                "Adding a window would raise the rent by 40.",
                "The weight compares flats as they are. "
                "Those with more windows may differ in ways that the model never saw.",
            ),
            Option(
                "Nothing about importance, until we know how much each feature varies.",
                "In square metres the same model has the weight 20, and a flat has dozens of "
                "those.",
                right=True,
            ),
        ),
    ),
    Question(
        "r squared",
        "You add 50 columns of random numbers to a least-squares model. What do you expect of R²?",
        (
            Option(
                "It stays the same, since the new weights will be zero.",
                "By chance each column matches the training residuals a little, and least "
                "squares uses that.",
            ),
            Option(
                "It rises on the training set, and falls on held-out data.",
                "The new weights fit accidents of the training set, and add only noise to new "
                "predictions.",
                right=True,
            ),
            Option(
                "It falls on both.",
                "The old fit is still available, with the new weights at zero, so the training "
                "score cannot fall.",
            ),
        ),
    ),
    Question(
        "link or inverse",
        "What is the link function of logistic regression?",
        (
            Option(
                "The logit, ln(p / (1 − p)).",
                "A link takes the label's mean, here p, to the weighted sum.",
                right=True,
            ),
            Option(
                "The sigmoid.",
                "That goes the other way, from the weighted sum to p. "
                "It is the inverse of the link.",
            ),
            Option(
                "The step function.",
                "A step turns the sum into a decision. "
                "It has no inverse, and gives no probability.",
            ),
        ),
    ),
    Question(
        "odds ratio",
        "A feature has the weight ln 2. "
        "A sample has probability 0.5, and then that feature rises by 1. "
        "What is the new probability?",
        (
            Option("1", "It is the odds that double, not the probability."),
            Option(
                "0.5 + ln 2",
                "The weight is added to the log-odds. "
                "This sum is above 1, so it cannot be a probability.",
            ),
            Option(
                "2/3",
                "The odds go from 1 to 2, and odds of 2 to 1 are a probability of 2/3.",
                right=True,
            ),
        ),
    ),
    Question(
        "slow descent",
        "You run gradient descent on age in years and income in dollars. "
        "The loss barely falls, and with a larger rate it jumps about. What should you try first?",
        (
            Option(
                "Several random starts, to escape a local minimum.",
                "The log loss is convex. There is no false bottom to escape from.",
            ),
            Option(
                "Standardising the features.",
                "Income makes the valley very steep one way, which forces a rate too small for "
                "the other directions.",
                right=True,
            ),
            Option(
                "Collecting more samples.",
                "The loss is a mean, so more samples of the same kind leave the valley as narrow "
                "as it was.",
            ),
        ),
    ),
    Question(
        "separable classes",
        "A straight boundary separates your two classes perfectly. "
        "You run gradient descent on the log loss with no penalty, and never stop it. "
        "What happens?",
        (
            Option(
                "The weights grow without limit, while the loss sinks towards 0.",
                "Scaling up a separating boundary always lowers the loss. "
                "A finite C gives it a minimum.",
                right=True,
            ),
            Option(
                "It comes to rest once every sample is classified rightly.",
                "The loss judges probabilities, and those can always be made a little surer.",
            ),
            Option(
                "The loss reaches exactly 0.",
                "That needs probabilities of exactly 0 and 1, which no finite weights give.",
            ),
        ),
    ),
    Question(
        "admissions verdict",
        "A model of admission has a held-out accuracy of 70%. "
        "What do you most need to know before you call that good?",
        (
            Option(
                "Whether it is above 50%.",
                "A coin is the wrong rival when one class is much commoner than the other.",
            ),
            Option(
                "Its accuracy on the training set.",
                "That can reveal overfitting, but not whether 70% is an achievement.",
            ),
            Option("Which solver fitted it.", "Both solvers head for the same minimum."),
            Option(
                "The accuracy of always giving the commoner answer.",
                "Here that is 68%, so the features have added only about two points.",
                right=True,
            ),
        ),
    ),
)
