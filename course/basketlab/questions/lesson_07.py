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
        "One branch of the letters tree runs f:4, c:3, a:3, m:2, p:2. "
        "What does it put in the pattern base of m?",
        right="f c a:2",
        because="The path is what stands above m, and its count is m's own: just two baskets come "
        "this way and reach m.",
        wrong={
            "f c a:3": "Three baskets reach a, but one of them turns off to b.",
            "f c a m:2": "m is the condition. The base holds only what stands above it.",
            "f c a p:2": "p is below m. Patterns with both m and p are found in the row of p.",
        },
    ),
    "hand_rare_paths": Question(
        "The minimum count is 3, and the pattern base of p is f c a m:2, c b:1. "
        "Neither path reaches 3. What is the conditional tree?",
        right="c:3",
        because="The minimum count is for items, added up over the paths. c is on both paths, and "
        "2 + 1 is 3. Each other item stays at 2 or 1, and is struck out.",
        wrong={
            "Empty": "A path is never struck out for its own count. Add up each item over both.",
            "Two branches: f:2 c:2 a:2 m:2, and c:1 b:1": "That stores the base as it is. First "
            "strike out the items that are not frequent within it.",
            "c:4": "Four baskets hold c, but only those that also hold p are in this base.",
        },
    ),
}
