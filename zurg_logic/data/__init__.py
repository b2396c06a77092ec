"""Files, databases and data frames, as `Facts`."""
