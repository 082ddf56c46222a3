"""One module for each LMS. To add one, put a module here that defines a `PLATFORM`."""
