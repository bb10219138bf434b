"""The tables that draw on every chapter: results, routes and progress."""
