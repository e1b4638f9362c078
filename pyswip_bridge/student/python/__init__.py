"""Python work, in a child process. All but work.py run in that child."""
