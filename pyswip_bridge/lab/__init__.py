"""The lab: this package in a browser, as a static site.

site.py puts the site together from npm.py, archive.py, contents.py and licences.py, and server.py
serves it. page/ is what the user sees. For each job it starts worker/, which makes the Pythons and
Prologs in which cli/lab_jobs/ does the job.
"""

HANDOUT = "exercise.toml"  # in the browser, it lies beside the package
