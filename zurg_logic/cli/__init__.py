"""The command line. A command reads its options, calls one function and shows the result."""
