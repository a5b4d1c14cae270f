"""Files, the state folder, background work, hang-ups and errors. Nothing here knows a tree."""
