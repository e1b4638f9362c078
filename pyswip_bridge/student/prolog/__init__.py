"""A Prolog submission, in a helper process and under library(sandbox)."""
