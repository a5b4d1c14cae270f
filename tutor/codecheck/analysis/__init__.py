"""Reading a program's source: what each function calls, what its names mean, which ones search."""
