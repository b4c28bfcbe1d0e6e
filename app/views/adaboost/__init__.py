"""The pictures of AdaBoost and of its stagewise view."""
