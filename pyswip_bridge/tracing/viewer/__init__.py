"""The viewer: page.py makes the data, viewer.html holds it, and viewer.js starts the scripts."""
