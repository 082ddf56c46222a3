"""Lesson 5's predictions."""

from basketlab.questions import Question

QUESTIONS = {
    "which_are_maximal": Question(
        "In a café, the frequent itemsets are {tea}, {jam}, {soup} and {tea, jam}. Which are "
        "maximal?",
        "{tea, jam} and {soup}",
        "No frequent itemset contains soup and more. A maximal itemset need not be the longest.",
        {
            "Only {tea, jam}": "It is the longest. But would it tell you that soup is frequent?",
            "All four": "{tea} lies inside {tea, jam}, which is frequent.",
        },
    ),
    "count_from_maximal": Question(
        "You are told only that the maximal itemsets are AM and IMO, each with count 3. What do "
        "you know of the count of IO?",
        "It is 3 or more",
        "IMO's three baskets hold IO, and other baskets may. It is in fact 5, but nothing that you "
        "were told says so.",
        {
            "It is exactly 3": "Look at the table above. A basket can hold IO without M.",
            "It is 3 or less": "That is the wrong way round. Taking an item away can only let "
            "more baskets in.",
        },
    ),
    "closure_of_pair": Question(
        "What is the closure of {Mediterranean, Oriental}? Use the baskets above.",
        "{Indian, Mediterranean, Oriental}",
        "Carolina, Fred and Irene like both, and all three like Indian too.",
        {
            "{Mediterranean, Oriental}": "Find the three friends who like both. Is there anything "
            "else that all three like?",
            "All five cuisines": "That gathers what anyone with either item likes. Take only those "
            "with **both**, and what they **all** like.",
        },
    ),
    "count_from_closed": Question(
        "In other data, X is not closed. It has just two closed supersets, which count 4 and 2. "
        "What is the count of X?",
        "4",
        "X counts at least as much as each superset, and exactly as much as one of them, its "
        "closure. So that is the one with the highest count.",
        {
            "2": "Four baskets hold a superset of X. All four of them hold X.",
            "6": "The same basket can hold both supersets. And X has the same count as its "
            "closure, which is one of these two.",
        },
    ),
    "maximal_and_closed": Question(
        "Can an itemset be maximal but not closed?",
        "No, never",
        "If it were not closed, a proper superset would have the same count. That superset would "
        "be frequent too, so the itemset would not be maximal.",
        {
            "Yes, if a superset has the same count": "That superset would meet the threshold as "
            "well. Could the itemset then be maximal?",
            "Yes, like IO among the friends": "IO is the other way round: closed, but not maximal.",
        },
    ),
}
