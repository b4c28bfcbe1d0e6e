"""The pictures of the lesson on overfitting."""
