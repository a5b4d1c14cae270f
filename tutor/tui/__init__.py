"""The full-screen tutor, built on Textual.

Imports point down this list:

    app         the app, and all navigation between screens
    palette     the command palette
    screens/    one class for each full screen, each directly under `BaseScreen`
    views/      the large widgets that screens share: a tree with a panel, stepping, a sheet
    dialogs/    modal screens
    widgets/    the small widgets
    host        what screens and widgets may ask of the app
    terminal/   the input queue, the driver, and the cell diff with its encoder

A screen or a dialog that the first frame does not need is imported in the function that opens it,
because importing them all at once would slow the start by more than a third.
"""
