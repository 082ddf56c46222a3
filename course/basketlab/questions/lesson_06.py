"""Lesson 6: what to expect of real baskets."""

from basketlab.questions import Question

QUESTIONS = {
    "shop_threshold": Question(
        "Textbook examples use a minimum support such as 0.3 or 0.6. How many itemsets will "
        "the grocer's 74,717 baskets give at a support of 0.1?",
        "Fewer than ten",
        "There are two: milk, and bananas. A basket holds about 8 of some 2,000 items, so nearly "
        "every item is missing from nearly every basket.",
        {
            "A few hundred": "That takes a support ten times lower. Think of your own shopping: "
            "how many things do you buy on one trip in ten, and does everyone else buy the same?",
            "Many thousands": "More baskets do not mean more frequent itemsets, because a support "
            "is a fraction of them. It is more items per basket that does it.",
        },
    ),
    "shop_milk": Question(
        "At a count of 75, there are 14,406 rules with a confidence of 0.5 or more. What do about "
        "three quarters of them have in common?",
        "They predict milk",
        "Milk is in 22% of all baskets, and in far more of the big ones. Any few items together "
        "point to a big basket, and so to milk. It is true, and the grocer knew it already.",
        {
            "They have one item on each side": "Only 220 of them do: one item seldom makes "
            "another more likely than not. And there are far more ways to pick three items.",
            "They have a lift below 1": "That needs a consequent that is in over half of the "
            "baskets. Here the best seller is in 22%, so all these lifts are above 2.",
        },
    ),
    "shop_noise": Question(
        "We mine the shuffled baskets, where no item has anything to do with any other, for pairs "
        "that occur at least twice. How many rules will have a lift of 3 or more?",
        "Tens of thousands",
        "There are two million pairs, and most are of rare items. Two rare items that meet twice "
        "by accident have met far more often than expected, which is all that lift measures.",
        {
            "None": "The lift would be 1 in an endless supply of baskets. In a limited one, a pair "
            "that is expected 0.1 times and happens to occur twice has a lift of 20.",
            "A handful": "Any one pair is unlikely to be so lucky. But how many pairs can be made "
            "from 2,000 items?",
        },
    ),
    "shop_retest": Question(
        "At a count of 2, we take the 8 confident rules of highest lift, and measure them again on "
        "the second half of the year. What will their confidences do?",
        "Nearly all will fall",
        "They were picked for being at the top, and on two or three baskets that takes luck as "
        "well as truth. The truth carries over to new baskets. The luck does not.",
        {
            "About half will rise and half will fall": "That would hold for rules picked blindly. "
            "These were picked because their numbers came out high.",
            "They will stay about the same": "That takes a lot of evidence. If a coin lands heads "
            "twice out of two, what do you expect of the next ten throws?",
        },
    ),
}
