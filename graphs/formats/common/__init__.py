"""What the formats share: networkx conversion, function libraries, limits and versions."""
