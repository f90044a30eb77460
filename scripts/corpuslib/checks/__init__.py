"""One module for each check, named as on the command line. docs/testing.md says what a module holds."""
