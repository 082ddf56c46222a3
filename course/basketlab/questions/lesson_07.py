"""Activity 11. None of these is about a marked table."""

from basketlab.questions import Question

QUESTIONS = {
    "hand_ties": Question(
        "In letters, f and c both count 4. You put f first, and a friend puts c first. "
        "Neither of you makes a slip. What must be the same on both sheets?",
        right="The frequent patterns, taken all together",
        because="The patterns are facts about the baskets. The order decides only how the tree "
        "stores them, and in which row each one turns up: fc is in your row c and their row f.",
        wrong={
            "The tree": "Your tree starts f:4 and theirs starts c:4, so basket 400, which has c "
            "but no f, goes down a different branch.",
            "Each row of the table": "Your row f is empty, as nothing is above f. Theirs has c "
            "above f.",
            "Nothing": "Each of you has stored the same baskets. Could a set of items be frequent "
            "for one of you and not for the other?",
        },
    ),
    "hand_path_count": Question(
        "In another tree, one branch runs w:7, x:5, y:3, z:1 from the root down. "
        "What does it put in the pattern base of y?",
        right="w x:3",
        because="The path is what stands above y, and its count is y's own: just three baskets "
        "come this way and reach y.",
        wrong={
            "w x:5": "Five baskets reach x, but two of them never get to y.",
            "w x:1": "Three baskets reach y. That only one goes on to z does not matter here.",
            "w x y:3": "y is the condition. The base holds only what stands above it.",
            "w x z:1": "z is below y. Patterns with both y and z are found in the row of z.",
        },
    ),
    "hand_rare_paths": Question(
        "The minimum count is 3, and the pattern base of z is w x:2, x y:2, y:1. "
        "No path reaches 3. What is the conditional tree?",
        right="Two branches: x:4 y:2, and y:1",
        because="The minimum count is for items, added up over the paths: w has 2, x has 4 and y "
        "has 3. Only w is struck out, which leaves the paths x:2, x y:2 and y:1.",
        wrong={
            "Empty": "A path is never struck out for its own count. Add up each item over all "
            "three.",
            "Just x:4": "No single node of y reaches 3, but y is on two paths. Add them up.",
            "One branch: x:4 y:3": "The totals are right, but one of the three baskets with y has "
            "no x, so it cannot go through x.",
        },
    ),
}
