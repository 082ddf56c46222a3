"""From a learning management system (LMS) and back: its download in, its grade file out.

Each LMS has one module in `systems/`. The rest is the same for all of them.
"""
