"""The one way to run a child process, with limits on its time, memory and output."""
