"""The concept questions of chapter 1."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "kind of task",
        "From past sales, each with its postcode area recorded, you learn to predict the area "
        "(1, 2 or 3) that a new order comes from. What kind of task is that?",
        (
            Option(
                "Regression, because the label is a number.",
                "The numbers are only names: area 2 is not halfway between areas 1 and 3.",
            ),
            Option(
                "Classification, because the label is one of a few categories.",
                "What counts is what the label means, not how it happens to be written.",
                right=True,
            ),
            Option(
                "Clustering, because the orders fall into three groups.",
                "Clustering has no labels to learn from. Here every past sale comes with its area.",
            ),
        ),
    ),
    Question(
        "peeking",
        "You score your box on the test flowers, move a wall to catch two that it missed, and "
        "score "
        "it on them again. What is the second score worth?",
        (
            Option(
                "It is a better estimate, because the box is better.",
                "The box may be better. But it was fitted to these flowers, so they flatter it.",
            ),
            Option(
                "It is as fair as the first, because the training set did not change.",
                "Any sample that shapes the rule is training data, whatever you call it.",
            ),
            Option(
                "It is likely to be too high as an estimate for new flowers.",
                "The test flowers have become training flowers. A fair score needs fresh ones.",
                right=True,
            ),
        ),
    ),
    Question(
        "wildcard",
        "Of the 27 possible melons, how many does (*, curly, *) accept?",
        (
            Option("None.", "That reads * as 'no value'. It means that any value will do."),
            Option("One.", "Only a hypothesis with no wildcard accepts exactly one melon."),
            Option("Six.", "The choices multiply, not add: each colour goes with each sound."),
            Option("Nine.", "Three colours, times one root, times three sounds.", right=True),
        ),
    ),
    Question(
        "the 65th",
        "Three features with three values each give 4 × 4 × 4 = 64 conjunctions. What is the 65th "
        "hypothesis?",
        (
            Option(
                "No melon is ripe.",
                "Each of the 64 accepts at least one melon, so the empty concept has to be added.",
                right=True,
            ),
            Option("Every melon is ripe.", "That is (*, *, *), which is among the 64."),
            Option(
                "Ripeness cannot be predicted.",
                "A hypothesis answers yes or no for every melon. It cannot decline to answer.",
            ),
        ),
    ),
    Question(
        "one more example",
        "You add one labelled melon to the training set. What can happen to the version space?",
        (
            Option(
                "It must shrink.",
                "Not if all the survivors already predicted that label. Then nothing drops out.",
            ),
            Option(
                "It shrinks or stays the same.",
                "A survivor must still fit all the old examples, and now one more.",
                right=True,
            ),
            Option(
                "It grows if the melon is ripe, and shrinks if it is unripe.",
                "A ripe melon can make S more general, but only by removing specific hypotheses.",
            ),
        ),
    ),
    Question(
        "empty version space",
        "The version space of your training set is empty. What do you know for certain?",
        (
            Option(
                "At least one label is wrong.",
                "Perhaps. But the labels may all be right, and the true rule not a conjunction.",
            ),
            Option(
                "The best hypothesis is the empty concept.",
                "The empty concept is one hypothesis. "
                "An empty version space has none, not even it.",
            ),
            Option(
                "You need more examples.",
                "More examples only remove hypotheses, so it would stay empty.",
            ),
            Option(
                "No hypothesis in your space fits all the labels.",
                "Either a record is wrong or the space lacks the true rule; you cannot tell which.",
                right=True,
            ),
        ),
    ),
    Question(
        "boundaries",
        "S rejects a new melon, and one of the two members of G accepts it. What does the version "
        "space say?",
        (
            Option("All of it says unripe.", "That needs every member of G to reject the melon."),
            Option("All of it says ripe.", "That needs S to accept the melon."),
            Option(
                "It is divided.",
                "S and the members of G are all survivors, and here they disagree.",
                right=True,
            ),
        ),
    ),
    Question(
        "no bias",
        "A learner keeps every Boolean function that fits the data, and lets them vote. "
        "It has seen "
        "26 of the 27 melons, all ripe. How does the vote on the last one go?",
        (
            Option(
                "One for ripe, one for unripe.",
                "Two functions are left, and they differ only on this melon. "
                "To favour ripe is a bias.",
                right=True,
            ),
            Option(
                "26 to 1 for ripe.",
                "The functions vote, not the melons. Only two functions fit all 26 labels.",
            ),
            Option(
                "All for ripe.",
                "The function that calls only this melon unripe fits the data just as well.",
            ),
        ),
    ),
    Question(
        "no free lunch",
        "Which of these does the No Free Lunch theorem say?",
        (
            Option(
                "On your problem, all learners do equally well.",
                "On one particular problem they can differ enormously. Only the average is equal.",
            ),
            Option(
                "On unseen samples, averaged evenly over all true rules, learners do equally well.",
                "So a learner wins only where its bias suits the problem.",
                right=True,
            ),
            Option(
                "The simplest consistent hypothesis does best on average.",
                "That is Occam's razor read as a law. Over all true rules, it too scores one half.",
            ),
        ),
    ),
    Question(
        "shift",
        "A ripeness model trained on one farm's melons does well there, and badly on another farm "
        "that grows a different variety. What is most likely to help?",
        (
            Option(
                "Ten times as many melons from the first farm.",
                "They would sharpen the rule for the first farm, which is not where it fails.",
            ),
            Option(
                "A larger test set from the first farm.",
                "That measures the first farm's score more exactly, and changes nothing.",
            ),
            Option(
                "Labelled melons from the second farm.",
                "The training data must resemble the data on which the model will be used.",
                right=True,
            ),
        ),
    ),
)
