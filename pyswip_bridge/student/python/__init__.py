"""A Python submission, in a child process. All but submission.py and process.py run there."""
