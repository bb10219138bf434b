"""Running the notebooks, and keeping their outputs from one build to the next."""
