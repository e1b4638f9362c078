"""Prolog work, in a helper process and under library(sandbox)."""
