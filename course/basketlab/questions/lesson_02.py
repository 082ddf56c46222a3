"""Lesson 2's predictions."""

from basketlab.questions import Question

QUESTIONS = {
    "superset_of_rare": Question(
        "{FastFood} counts 2 and {Indian} counts 6. Without looking at the baskets, what do you "
        "know of the count of {FastFood, Indian}?",
        "It is at most 2",
        "Every basket that holds the pair holds FastFood, and there are only two of those.",
        {
            "It is between 2 and 6": "A basket needs both items. The popular one cannot bring in a "
            "basket that lacks the rare one.",
            "It is exactly 2": "It happens to be, but you needed the baskets to know. The two who "
            "like FastFood might not have liked Indian.",
            "Nothing": "Could a basket hold the pair without being one of FastFood's two?",
        },
    ),
    "join_triples": Question(
        "Level 3 is abc, abd and acd. What does the join make?",
        "abcd, once",
        "Only abc and abd agree on all but their last item.",
        {
            "abcd, three times": "Any two of them have the union abcd. But acd starts with a c, "
            "and the others with a b, so only one pair may join.",
            "Nothing, since bcd is missing": "That will matter in the next step. The join asks "
            "only whether two itemsets start alike.",
        },
    ),
    "order_and_candidates": Question(
        "We sort the items in another order before joining. What can change?",
        "The candidates that the join makes, but not the frequent itemsets",
        "Other pairs now start alike. But a frequent itemset has two frequent parents in any "
        "order, so it is always made.",
        {
            "Nothing": "With M first, MI and MA start alike and join. By name they are IM and AM, "
            "which do not.",
            "The frequent itemsets too": "Whether an itemset is frequent depends on the baskets "
            "alone, and no order makes the join miss one.",
        },
    ),
    "number_of_scans": Question(
        "The friends' longest frequent itemset has 3 items, and level 4 has no candidates. "
        "How many scans of the baskets did Apriori need?",
        "3",
        "One for each level that has something to count: the items, the pairs and the triple.",
        {
            "2": "The triples are not known until the pairs have been counted, so they need a scan "
            "of their own.",
            "12": "12 itemsets were counted, but one scan counts all the candidates of a level.",
        },
    ),
}
