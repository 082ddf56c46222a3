"""The miner's inner loops, which Numba compiles to machine code. Read them in this order.

numbering   items become numbers
tables      baskets as flat arrays, and the operations on them
records     how a search notes what it finds, and how the notes become itemsets
splitting   the search for sparse baskets: one smaller table for each item, as in FP-growth
bitsets     the search for dense baskets: one bit for each basket, as in Eclat
rules       association rules from the itemsets
"""
