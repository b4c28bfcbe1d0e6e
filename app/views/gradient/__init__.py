"""The pictures of gradient boosting that suit any data and any loss."""
