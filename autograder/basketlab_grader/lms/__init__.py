"""From a learning management system (LMS) and back: its download in, its grade file out.

Each LMS has one module, which defines a `PLATFORM`. The rest is the same for all of them.
"""
