"""One module for each subcommand. It defines `command`, and imports what is slow inside it."""
