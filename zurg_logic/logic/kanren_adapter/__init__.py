"""Where the engine meets kanren's own goals and states. Nothing in kanren is patched."""
