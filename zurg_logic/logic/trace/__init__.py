"""Recording a run, and reading proofs and failures from the record."""
