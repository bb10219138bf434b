"""What becomes of the parts of one page: its cells, exercises, results, formulas and links."""
