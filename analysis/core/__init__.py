"""The resolver: the model, scopes, types, generics, overload resolution and static evaluation."""
