"""Python work, in a child process. All but submission.py run in that child."""
