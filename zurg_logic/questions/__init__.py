"""The questions, in a file each. Python, the command line, the REPL and the playground call these.

To add one, copy count.py. Name it in `zurg_logic/__init__.pyi`, and give it a command in
`cli/puzzle_commands.py`, whose list of commands the REPL shares.
"""
