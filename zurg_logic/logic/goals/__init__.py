"""What users call, a file for each. Those that wait for their variables are in ../constraints/."""
