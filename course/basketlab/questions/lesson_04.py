"""Lesson 4's predictions."""

from basketlab.questions import Question

QUESTIONS = {
    "path_count": Question(
        "One path runs f:4, c:3, a:3, m:2, p:2. How many of its baskets hold both f and p?",
        "2",
        "Only the baskets that get as far as the p node hold p. A prefix path always takes the "
        "count of the item's own node, whether or not that node is a leaf.",
        {
            "4": "Four baskets start with f, but two of them turn off before they reach p.",
            "1, since it is one path": "One path can stand for many baskets. Both 100 and 500 "
            "took this one.",
        },
    ),
    "conditional_counts": Question(
        "The base of p is f c a m twice and c b once. The minimum count is 3. Which items are "
        "frequent in it?",
        "Only c",
        "c is in both paths, so it counts 2 + 1 = 3. f, a and m count 2, and b counts 1.",
        {
            "f, c, a, b and m": "They are frequent among all five baskets. Now only the three "
            "with p count.",
            "None, since no path counts 3": "Add up each item over the paths first. One item is "
            "in both.",
        },
    ),
    "branching_tree": Question(
        "Bread, cheese and grapes are all in the conditional tree of olives. At minimum count 2, "
        "is {cheese, grapes, olives} frequent?",
        "No, it counts 1",
        "Grapes sits on two branches, and only one of them passes through cheese. Only P3 holds "
        "all three.",
        {
            "Yes, every combination of the tree's items is": "That holds for a single path. Here "
            "one grapes node has no cheese above it.",
            "No, it counts 0": "Follow the longest branch down. It passes through both cheese and "
            "grapes.",
        },
    ),
    "who_wins": Question(
        "When does FP-Growth gain most on Apriori?",
        "When baskets are alike and the threshold is low",
        "Then patterns are long. Apriori needs many levels and many candidates, while the tree "
        "stays small.",
        {
            "It wins by about as much on any data": "Building a tree has a cost. If few itemsets "
            "are frequent, Apriori may be done first.",
            "When the threshold is high": "Then there are few candidates and few levels, which is "
            "Apriori at its best.",
        },
    ),
}
