"""The instructor's side: exercise definitions, release, grading, LMS files and the command line."""
