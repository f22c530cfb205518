"""Alire crates: their manifests, their dependencies, and the files that `alr` generates for them."""
