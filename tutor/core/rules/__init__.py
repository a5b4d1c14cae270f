"""The rules that a node can be given by name, in place of choosing its player's best child.

Each module has a class called `RULE`, and a row in `NAMED_RULES`, in `core/catalogue.py`. Their
base classes are in `core/node_rules.py`.
"""
