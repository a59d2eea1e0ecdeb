"""De-duplication and vocabulary look-up, on one family of native hash tables."""
