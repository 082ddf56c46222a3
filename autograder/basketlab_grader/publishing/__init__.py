"""From masters to what learners get: student copies, the pack, the wheel, a self-study folder."""
