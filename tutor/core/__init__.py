"""The core: trees, searches, and the trace that every view is drawn from. Read this first.

A good order to read it in:

    tree, values, node_rules    what is searched
    settings, algorithm         what it is searched with; `catalogue` lists the algorithms
    recorder, steps, trace      what a search reports, and how that is kept
    frame                       the whole tree as it stands at one step
    presenter, panels, report   what an algorithm says about a step, and about its result
    run                         the functions that start a search
"""
