"""One module for each result tab."""
