"""The only entry to the resolver. Each fact about a program has one function here."""
