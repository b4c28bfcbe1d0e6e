"""Predict-then-check questions, made from the run on screen."""
