"""The pictures of the error bound."""
