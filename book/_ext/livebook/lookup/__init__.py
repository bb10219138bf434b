"""Looking things up: terms, previews, the search, and links from code to its source."""
