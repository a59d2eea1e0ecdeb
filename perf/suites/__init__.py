"""One module per suite, each with a `measure(bench)` function."""
