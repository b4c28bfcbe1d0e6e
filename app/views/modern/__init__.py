"""The pictures of the lesson on what the libraries add."""
