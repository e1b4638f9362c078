"""The commands as the lab's page asks for them. This runs in the browser, in lab/worker/."""
