"""Python helpers that several op families share. No op is declared here."""
