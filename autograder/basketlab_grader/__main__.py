"""`python -m basketlab_grader` is the `basketlab` command."""

from basketlab_grader.cli import main

if __name__ == "__main__":
    main(prog_name="basketlab")
