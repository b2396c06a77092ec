"""Results as lines for a terminal. The pictures and pages borrow their words from here."""
