"""The words of the lab's page, in the current language."""

from pyswip_bridge.language import _, later, translated

# The page fills in each {name}.
_TEMPLATES = {
    "downloading": later("Downloading: {done} of {total} MB"),
    "cannotLoad": later("The lab could not be loaded ({error}). Reload the page."),
    "crashed": later("The run crashed ({error}). Look for a recursion that never ends."),
    "saveFile": later("Save {name}"),
    "confirmDelete": later("Delete {name}? This cannot be undone."),
    "confirmRestore": later("Drop your changes to {name}?"),
    "tooLarge": later("{name} is too large for the lab."),
    "line": later("Line {line}"),
    "points": later("points: {points}"),
}


def words() -> dict[str, str]:
    return {key: translated(text) for key, text in _TEMPLATES.items()} | {
        "title": _("Search lab"),
        "book": _("The book"),
        "mine": _("My files"),
        "link": _("From a link"),
        "starting": _("Starting Prolog and Python…"),
        "ready": _("Ready"),
        "running": _("Running…"),
        "stop": _("Stop"),
        "stopped": _("Stopped."),
        "algorithm": _("Algorithm"),
        "problem": _("Problem"),
        "ownSearch": _("The search in this file"),
        "ownProblem": _("The problem in this file"),
        "options": _("Options, as for the command"),
        "step": _("Step through"),
        "explain": _("Explain"),
        "stepFault": _("Step through the first fault"),
        "compare": _("Compare"),
        "steps": _("Steps"),
        "explanation": _("Explanation"),
        "comparison": _("Comparison"),
        "verdicts": _("Verdicts"),
        "save": _("Save"),
        "restore": _("Undo my changes"),
        "delete": _("Delete"),
        "fileName": _("File name"),
        "badName": _("A file needs a name of its own, such as search.pl or search.py."),
        "newProlog": _("New Prolog file"),
        "newPython": _("New Python file"),
        "open": _("Open a file…"),
        "noFiles": _(
            "Make a file and type or paste your program, or open one. Your work is kept in this "
            "browser, and is sent nowhere."
        ),
        "notKept": _("This browser is not keeping your work. Save your files before you leave."),
        "share": _("Share a link"),
        "shared": _("This link holds the program itself. Copy it and send it:"),
        "fromLink": _(
            "These files came in a link. Nothing runs until you ask, and your own are untouched."
        ),
        "keep": _("Copy to my files"),
        "badLink": _("This link is cut short or damaged. Ask for it again."),
        "query": _("Ask Prolog"),
        "nextAnswer": _("Next answer"),
        "exercise": _("Exercise"),
        "prologStarter": _("Start in Prolog"),
        "pythonStarter": _("Start in Python"),
        "check": _("Check"),
        "handIn": _("To hand in:"),
        "replay": _("Step through it on this graph"),
        "result": _("Result"),
        "printed": _("Printed"),
        "chooseProblem": _(
            "Explain may tell you more. If the file has only a search, choose one of the book's "
            "problems."
        ),
        "licences": _("Licences"),
    }
