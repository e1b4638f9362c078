"""Turbo Prolog to SWI-Prolog, token by token, so that lines and comments stay where they are."""
