"""The concept questions of chapter 6."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "rescaled hyperplane",
        "You multiply both w and b by 3. "
        "What happens to a sample's functional margin, and to its distance from the boundary?",
        (
            Option("Both are tripled.", "The distance is f(x) / ‖w‖, and ‖w‖ is tripled too."),
            Option(
                "Neither changes.",
                "The boundary stays, but f(x) is tripled everywhere, and so is y f(x).",
            ),
            Option(
                "The functional margin is tripled, and the distance stays.",
                "So a large functional margin means nothing until the scale of w is fixed.",
                right=True,
            ),
        ),
    ),
    Question(
        "deleting a sample",
        "You train a hard-margin SVM, delete a sample that lies well clear of the street, and "
        "train again. What changes?",
        (
            Option(
                "Nothing.",
                "Its constraint was not holding the street back, so the same street is still the "
                "widest.",
                right=True,
            ),
            Option(
                "The boundary shifts a little, away from that sample's class.",
                "That would happen to a boundary between class means. "
                "Here only support vectors count.",
            ),
            Option(
                "The street gets wider.",
                "Only deleting a sample on an edge of the street can make room.",
            ),
        ),
    ),
    Question(
        "idle constraint",
        "You minimise (u − 3)² subject to u ≥ 1. What is the constraint's Lagrange multiplier?",
        (
            Option(
                "4, the size of the slope at u = 1.",
                "The minimum is not at u = 1. From there the function falls into the allowed side.",
            ),
            Option(
                "0.",
                "The free minimum, u = 3, is feasible with room to spare, so the constraint need "
                "not push.",
                right=True,
            ),
            Option(
                "−4, the slope at u = 1.",
                "An inequality's multiplier is never negative: a wall can push, but cannot pull.",
            ),
        ),
    ),
    Question(
        "primal and dual",
        "For one SVM, you have a feasible (w, b) with a primal value of 7, and feasible "
        "multipliers with a dual value of 5. What do you know?",
        (
            Option(
                "There is a bug, because the two values must be equal.",
                "They are equal at the optimum. Before that, the dual is the lower.",
            ),
            Option(
                "The dual gives a better classifier than the primal.",
                "Both problems lead to the same classifier, and a low dual value is no merit.",
            ),
            Option(
                "The optimal value lies between 5 and 7.",
                "Every dual value is a floor under the optimum, and every feasible primal value "
                "a ceiling.",
                right=True,
            ),
        ),
    ),
    Question(
        "larger C",
        "Your SVM does far better on its training set than on new samples. "
        "Which change to C is worth trying first?",
        (
            Option(
                "Raise it, to regularise more.",
                "C multiplies the slack, not the penalty on w. "
                "Raising it fits the training set more closely.",
            ),
            Option(
                "Lower it.",
                "Cheaper slack buys a shorter w and a wider street, which single samples sway "
                "less.",
                right=True,
            ),
            Option(
                "Make it infinite.",
                "That is the hard margin, which must satisfy every sample, even a mislabelled one.",
            ),
        ),
    ),
    Question(
        "at the bound",
        "At the optimum of a soft-margin SVM, a sample has y f(x) = 0.4. What is true of it?",
        (
            Option(
                "It is classified rightly, and its α is C.",
                "It is on its own side but in the street, so it has slack, and slack forces α up "
                "to C.",
                right=True,
            ),
            Option(
                "It is classified rightly, so its α is 0.",
                "Being right is not enough. α can be 0 only if y f(x) is at least 1.",
            ),
            Option(
                "It is misclassified, and its α is C.",
                "A misclassified sample has a negative y f(x).",
            ),
            Option(
                "It is a free support vector.", "Those lie exactly on an edge, where y f(x) = 1."
            ),
        ),
    ),
    Question(
        "flat hinge",
        "Why can an SVM forget most of its training samples, when logistic regression cannot?",
        (
            Option(
                "It has a penalty on w.",
                "Logistic regression can have the very same penalty, and still uses every sample.",
            ),
            Option("Its loss is convex.", "Both losses are convex."),
            Option(
                "Its loss is exactly flat beyond a functional margin of 1.",
                "A sample there adds nothing to the gradient. "
                "The logistic loss always slopes a little.",
                right=True,
            ),
        ),
    ),
    Question(
        "why pairs",
        "Why does SMO change two multipliers at a time, and not one?",
        (
            Option(
                "It needs one from each class.",
                "The two may well be of the same class. Then one hands weight to the other.",
            ),
            Option(
                "Changing one alone would break the constraint that Σ α y = 0.",
                "Two is the fewest that can move, and is few enough for the best step to have a "
                "formula.",
                right=True,
            ),
            Option("To escape local optima.", "The dual is concave, so it has none to escape."),
        ),
    ),
    Question(
        "mercer",
        "On two points, a proposed kernel gives the matrix [[1, 2], [2, 1]]. "
        "Can it be a dot product in some feature space?",
        (
            Option(
                "Yes, because it is symmetric and its entries are positive.",
                "Positive entries do not make a matrix positive semi-definite. Try v = (1, −1).",
            ),
            Option(
                "Yes, if the space has enough dimensions.",
                "In any number of dimensions, two vectors of length 1 have a dot product of at "
                "most 1.",
            ),
            Option(
                "No.",
                "The squared distance between the two points would be 1 + 1 − 2·2, which is "
                "negative.",
                right=True,
            ),
        ),
    ),
    Question(
        "perfect on training",
        "An SVM with a Gaussian kernel gets all 500 training samples right, and all 500 are "
        "support vectors. What should you conclude?",
        (
            Option(
                "It may have memorised them. Test it on other samples, and try a smaller gamma.",
                "Narrow bumps fit any labels, even random ones, by giving each sample its own.",
                right=True,
            ),
            Option(
                "The classes are separable, so the problem is solved.",
                "With this kernel, any distinct points are separable, whatever their labels.",
            ),
            Option(
                "It is robust, because so many samples support it.",
                "It is a warning sign: no sample could be placed safely from the others alone.",
            ),
        ),
    ),
    Question(
        "how many machines",
        "How many two-class machines does SVC train for the ten digits?",
        (
            Option("10.", "That is one against the rest, which LinearSVC uses."),
            Option(
                "45.",
                "One for each pair of classes, 10 · 9 / 2, each trained on about a fifth of the "
                "samples.",
                right=True,
            ),
            Option("90.", "The machine for 3 against 8 also serves for 8 against 3."),
        ),
    ),
)
