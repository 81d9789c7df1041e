"""The concept questions of chapter 4."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "most entropy",
        "A report says that a yes/no label has an entropy of 1.4 bits. What do you conclude?",
        (
            Option(
                "The classes are very mixed.",
                "Even the most mixed case, half and half, has only 1 bit.",
            ),
            Option(
                "There is an error in the calculation.",
                "Two classes give at most log2(2) = 1 bit.",
                right=True,
            ),
            Option(
                "The table has many rows.",
                "Entropy depends on the shares, and not on the number of rows.",
            ),
        ),
    ),
    Question(
        "weighted branches",
        "A split of 100 rows makes a pure branch of 2 rows, and a branch of 98 with an entropy "
        "of 1 bit. What is the conditional entropy?",
        (
            Option(
                "0.5 bits.",
                "That averages the branches equally, though hardly any row takes the pure one.",
            ),
            Option("1 bit.", "That adds the branches' entropies without their weights."),
            Option(
                "0.98 bits.",
                "Each branch is weighted by its share: 0.02 × 0 + 0.98 × 1.",
                right=True,
            ),
        ),
    ),
    Question(
        "customer number",
        "A table of customers has a column of customer numbers, stored as text. "
        "What will ID3 do with it?",
        (
            Option(
                "Ask about it first, and learn nothing of use.",
                "Each branch holds one row and is pure, so the gain is the highest possible.",
                right=True,
            ),
            Option(
                "Ignore it, since it has nothing to do with the label.",
                "Gain is measured on the training rows, where the number settles the label.",
            ),
            Option(
                "Use it only near the leaves.",
                "No column can gain more at the root, and after it nothing is left to split.",
            ),
        ),
    ),
    Question(
        "logarithm of a column",
        "You replace a column of positive incomes by its logarithm, and grow the tree again. "
        "What happens to the way it divides the training rows?",
        (
            Option(
                "It improves, as large incomes no longer dominate.",
                "That matters to a distance, but a threshold uses only the order.",
            ),
            Option(
                "Nothing.",
                "The order of the rows is the same, so the possible splits and their gains are "
                "too.",
                right=True,
            ),
            Option(
                "Income is asked about less often.",
                "A column's gain does not depend on the size of its numbers.",
            ),
        ),
    ),
    Question(
        "fractional row",
        "Of the rows with a known colour, 6 are green and 2 are dark. C4.5 splits on colour. "
        "Where does a row with no colour go?",
        (
            Option(
                "Down the green branch.",
                "That would be filling in the commonest value, and claims more than we know.",
            ),
            Option(
                "Nowhere: it is dropped.",
                "It is left out of this column's gain, but its other cells are still of use.",
            ),
            Option(
                "Down both, with weights 3/4 and 1/4.",
                "It is shared out in the proportions of the known rows.",
                right=True,
            ),
        ),
    ),
    Question(
        "beyond the data",
        "A regression tree learns prices that rose steadily from 2010 to 2020, with the year as "
        "its only feature. What does it predict for 2030?",
        (
            Option(
                "The same as for 2020.",
                "Both years are above every threshold, so they reach the same leaf.",
                right=True,
            ),
            Option(
                "A higher price, on the same trend.",
                "A leaf holds a constant. It has no slope to continue.",
            ),
            Option(
                "The mean of all the years.",
                "That is the root's value, but the row goes on down to a leaf.",
            ),
        ),
    ),
    Question(
        "greedy tree",
        "At each node, CART takes the split that lowers the impurity most. "
        "What does that guarantee?",
        (
            Option(
                "The smallest tree that fits the rows.",
                "On XOR, the first split of the smallest tree gains almost nothing, and is "
                "passed over.",
            ),
            Option(
                "Only that no other single split of that node does better.",
                "The search looks one step ahead, and never goes back.",
                right=True,
            ),
            Option(
                "The most accurate tree of that depth.",
                "A poor split followed by two good ones can beat the greedy choice.",
            ),
        ),
    ),
    Question(
        "pure leaves",
        "An unpruned tree gets 100% of its training rows right. What does that say about new rows?",
        (
            Option(
                "It will get nearly all of them right.",
                "A full tree gets 100% even on random labels.",
            ),
            Option(
                "It will do no better than chance.",
                "Its upper splits may well be sound. We cannot tell from this score.",
            ),
            Option(
                "Almost nothing.",
                "Any table without conflicting duplicates can be fitted exactly. "
                "Score held-out rows.",
                right=True,
            ),
        ),
    ),
    Question(
        "unused column",
        "A column appears nowhere in an accurate tree. What follows?",
        (
            Option(
                "Little: a similar column may have been chosen in its place.",
                "Once one of two near copies is asked, the other has almost nothing left to gain.",
                right=True,
            ),
            Option(
                "It is unrelated to the label.",
                "It may have lost to a rival by a hair, and win on another sample.",
            ),
            Option(
                "It cannot be a cause of the label.",
                "A tree finds what predicts, which need not be what causes.",
            ),
        ),
    ),
)
