"""Measures of tokenizers on texts: comparisons, costs, size advice and reports."""
