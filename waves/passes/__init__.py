"""One file for each pass of a model over the book. `order.py` lists them."""
