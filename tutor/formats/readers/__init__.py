"""One file for each form that courses keep trees in. `formats/forms.py` lists them."""
