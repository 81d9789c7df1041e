"""The concept questions of chapter 5."""

from melonlab.grading.question import Option, Question

QUESTIONS = (
    Question(
        "units",
        "You cluster people by height in metres and income in dollars, with Euclidean distance "
        "and no scaling. What decides the clusters?",
        (
            Option(
                "Both, equally.",
                "Each is one term of the sum, but the terms differ hugely in size.",
            ),
            Option(
                "Income, almost alone.",
                "Incomes differ by thousands and heights by tenths, so height hardly adds to a "
                "distance.",
                right=True,
            ),
            Option(
                "Whichever has the clearer groups.",
                "The distance knows nothing of groups. It adds squared differences as they come.",
            ),
        ),
    ),
    Question(
        "sparse baskets",
        "A shop sells 10,000 products. Two customers buy ten each, with none in common. "
        "What are their similarities?",
        (
            Option(
                "Simple matching is nearly 1, and Jaccard is 0.",
                "They agree on the 9,980 products that neither bought, which Jaccard ignores.",
                right=True,
            ),
            Option("Both are 0.", "Simple matching also counts each product that neither bought."),
            Option(
                "Simple matching is 0, and Jaccard is nearly 1.",
                "It is the other way round: "
                "Jaccard counts only shared purchases, and there are none.",
            ),
        ),
    ),
    Question(
        "converged",
        "K-Means has converged: the last assignment changed nothing. What follows?",
        (
            Option(
                "No clustering with this k has a lower SSE.",
                "Another start may do much better. This may be a local optimum.",
            ),
            Option(
                "More rounds would lower the SSE a little further.",
                "The same labels give the same means, so every further round would be identical.",
            ),
            Option(
                "Any other start would give the same clusters.",
                "The start decides which optimum it reaches. That is why we run several.",
            ),
            Option(
                "Each sample has its nearest centre, and each centre is its samples' mean.",
                "That is all that convergence means: neither step has anything left to do.",
                right=True,
            ),
        ),
    ),
    Question(
        "canopy radii",
        "You raise T1, and keep T2 and the order of the samples. What happens?",
        (
            Option(
                "There are fewer canopies.",
                "That would need a larger T2, which strikes more candidates off the list.",
            ),
            Option(
                "The centres stay the same, and the canopies overlap more.",
                "T1 decides who is in a canopy, and has no effect on who may start one.",
                right=True,
            ),
            Option(
                "Some samples end up in no canopy.",
                "A sample leaves the list only when it is within T2, and so within T1, of a "
                "centre.",
            ),
        ),
    ),
    Question(
        "which failure",
        "One ring of points lies inside another. K-Means with k = 2 cuts both rings in half. "
        "What will make it find the rings?",
        (
            Option(
                "Many more starts.",
                "No start can help. The border between two centres is a straight line.",
            ),
            Option(
                "Medoids in place of means.",
                "Samples still go to the nearer of two points, so the border is still straight.",
            ),
            Option(
                "Clustering each point's distance from the middle, not its x and y.",
                "In that one feature, the rings are two tight groups. "
                "Change the features, or the method.",
                right=True,
            ),
        ),
    ),
    Question(
        "border point",
        "With min_samples = 5, a sample has three neighbours, counting itself. "
        "One of them is a core point. What does DBSCAN do with it?",
        (
            Option(
                "It joins a cluster, but does not spread it.",
                "It is a border point: near a core point, and not one itself.",
                right=True,
            ),
            Option(
                "It is noise.", "Noise has too few neighbours, and also no core point among them."
            ),
            Option(
                "It joins a cluster, and brings in its other neighbour.",
                "Only core points bring in their neighbours. "
                "That keeps thin bridges from joining clusters.",
            ),
        ),
    ),
    Question(
        "linkage",
        "Two round clouds lie far apart, joined by a thin line of closely spaced points. "
        "Which linkage is most likely to merge the clouds early?",
        (
            Option(
                "Complete.", "It looks at the two farthest members, and those are very far apart."
            ),
            Option(
                "Ward.", "Merging two large clouds with distant means raises the SSE a great deal."
            ),
            Option(
                "Single.",
                "It needs only one close pair at a time, so it walks along the line.",
                right=True,
            ),
        ),
    ),
    Question(
        "responsibility",
        "Two Gaussians have the same covariance, and the weights 0.9 and 0.1. "
        "A sample lies exactly halfway between their means. What are its responsibilities?",
        (
            Option(
                "0.5 and 0.5.",
                "The two densities are equal there, but Bayes' rule multiplies each by its weight.",
            ),
            Option(
                "0.9 and 0.1.", "The equal densities cancel, which leaves the weights.", right=True
            ),
            Option(
                "1 and 0.", "That is a hard assignment, as in K-Means. EM shares the sample out."
            ),
        ),
    ),
    Question(
        "adjusted Rand",
        "Against ten classes of equal size, a clustering has a Rand index of 0.82 and an ARI of "
        "0.00. How good is it?",
        (
            Option(
                "Good: 82% of the samples are in the right cluster.",
                "Rand counts pairs, not samples, and most pairs are apart in any such clustering.",
            ),
            Option(
                "Good, but its clusters need renumbering.",
                "Both indices look only at which samples are together. "
                "Renumbering changes neither.",
            ),
            Option(
                "No better than chance.",
                "Ten random clusters agree on 0.9 × 0.9 + 0.1 × 0.1 = 0.82 of the pairs.",
                right=True,
            ),
        ),
    ),
    Question(
        "best index",
        "Of k = 2 to 8, the silhouette of K-Means is highest at k = 4. What may you conclude?",
        (
            Option(
                "Of these clusterings, that one best fits the silhouette's idea of a cluster.",
                "It favours round, well-separated groups. "
                "Whether those matter is for you to check.",
                right=True,
            ),
            Option(
                "The data have four natural groups.",
                "Some k must score highest, even on uniform noise.",
            ),
            Option(
                "That clustering is better than any with a lower silhouette.",
                "On the moons, the true grouping scores lower than every wrong one from K-Means.",
            ),
        ),
    ),
)
