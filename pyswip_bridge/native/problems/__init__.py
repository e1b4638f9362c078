"""The problems of prolog/problems/, file for file."""
