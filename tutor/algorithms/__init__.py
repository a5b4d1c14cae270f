"""One folder an algorithm. `search/catalogue.py` lists them."""
