"""Lesson 3's predictions."""

from basketlab.questions import Question

QUESTIONS = {
    "tied_items": Question(
        "f and c both count 4, and a, b, m and p all count 3. How must such ties be ordered?",
        "In any way, so long as every basket uses the same one",
        "There are 2 × 24 = 48 valid headers here. Their trees differ, and all of them hold the "
        "same itemsets. We use the paper's order, so that you can compare with a textbook.",
        {
            "Alphabetically": "That is one valid way. But the table above has f before c, and it "
            "is right too.",
            "As each basket lists them": "Then one basket could say f c and another c f. The same "
            "pair would be stored in two places, and mining would miss part of its count.",
        },
    ),
    "fourth_basket": Question(
        "Basket 400 is c b p. The tree already has a c node, under f. What happens?",
        "A new c node starts a new branch at the root",
        "A basket shares nodes only while it starts alike. The root has no child c yet.",
        {
            "That c node goes up by 1": "That node stands for baskets that start f c. Raising it "
            "would claim that basket 400 holds f.",
            "That c node moves up to the root": "Nodes never move. The two baskets that start f c "
            "still need it where it is.",
        },
    ),
    "baskets_ending_here": Question(
        "In some tree, a child of the root is tea:5. Its children are jam:2 and bun:1. How many "
        "filtered baskets were just {tea}?",
        "2",
        "Five reach the node and 2 + 1 go on. The other two end there.",
        {
            "5": "Five baskets **start** with tea. Some of them go on to jam or bun.",
            "0, since tea is not a leaf": "A short basket can end partway along a longer one's "
            "path. The children account for only 3 of the 5.",
            "3": "Three is the number that go on. We want those that stop.",
        },
    ),
    "rare_first": Question(
        "We build the letters' tree again with the order reversed, so that rare items come first. "
        "What do we get?",
        "More nodes, holding the same baskets",
        "14 nodes in place of 11. Fewer baskets start alike, but each is still one path.",
        {
            "The same number of nodes": "Nodes are shared only at the start of a path. Four "
            "baskets can start with f, but only three with p.",
            "A tree that has lost some baskets": "Each basket is still a path from the root. Any "
            "one fixed order keeps them all.",
        },
    ),
}
