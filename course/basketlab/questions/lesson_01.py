"""Lesson 1's predictions."""

from basketlab.questions import Question

QUESTIONS = {
    "adding_an_item": Question(
        "You add one more item to an itemset. What can happen to its count?",
        "It falls or stays the same",
        "A basket that holds the larger itemset holds the smaller one too. So no basket can join, "
        "and some may drop out.",
        {
            "It can rise, if the new item is popular": "A basket needs **all** the items. However "
            "popular the new one is, it is one more thing to ask of each basket.",
            "It always falls": "Nearly. But all three friends who like Arabic like Mediterranean "
            "too, so adding that item leaves the count at 3.",
        },
    ),
    "threshold_rounding": Question(
        "There are 8 baskets and the minimum support is 0.3. What is the minimum count?",
        "3",
        "0.3 × 8 is 2.4. Two baskets fall short of that, so it takes three.",
        {
            "2": "2 of 8 is 0.25, which is below 0.3. Being near the threshold is not enough.",
            "2.4": "That is 0.3 × 8, but a count is a whole number of baskets.",
        },
    ),
    "reverse_rule": Question(
        "Arabic → Mediterranean has confidence 3/3. What about Mediterranean → Arabic?",
        "3/7",
        "The same three friends like both. But now they are three of the seven who like "
        "Mediterranean.",
        {
            "3/3 as well": "The top of the fraction stays. The bottom is now everyone who likes "
            "Mediterranean, and many of them do not like Arabic.",
            "3/10": "That is the rule's support, its share of **all** the friends. Confidence "
            "looks only at those who hold the antecedent.",
        },
    ),
    "is_it_news": Question(
        "Seven of the ten friends like Mediterranean. You pick one at random, and learn that they "
        "like Indian. Are they now more likely to like Mediterranean?",
        "No, a little less likely",
        "Before you knew, the chance was 7/10 = 0.70. Now it is 4/6 = 0.67.",
        {
            "Yes, since the confidence is well above one half": "One half is the wrong yardstick. "
            "What was the chance before you knew anything?",
            "It makes no difference": "Close, but work out both: 7 of 10 against 4 of 6.",
        },
    ),
    "all_itemsets": Question(
        "A corner shop sells 100 products. Your computer counts a billion itemsets a second. "
        "How long does it need for all of them?",
        "Far longer than the age of the universe",
        "2¹⁰⁰ is about 10³⁰. That takes some 40 trillion years.",
        {
            "About a second": "A second is enough for 30 products. Each further one doubles it.",
            "About a year": "A year is enough for 55 products. Each further one doubles it.",
        },
    ),
}
