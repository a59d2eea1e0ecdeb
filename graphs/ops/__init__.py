"""How an op is declared: its signature, attrs, traits and shape function, and the registry."""
