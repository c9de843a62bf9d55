"""Show that the dashboard is starting, and then open it or say why not."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from core.language import translate
from dashboard.desktop.starter import open_dashboard

if sys.platform == "win32":
    from dashboard.desktop.dialogues import show_problem, show_progress, system_language

    def main() -> None:
        language = system_language()
        title = translate("game.title", language)
        with ThreadPoolExecutor() as background:
            opening = background.submit(open_dashboard, language)
            heading = translate("desktop.starting", language)
            text = translate("desktop.in_browser", language)
            with suppress(OSError, AttributeError):  # the start does not depend on this dialogue
                show_progress(title, heading, text, until=opening.done)
        if problem := opening.result():
            show_problem(title, problem)

else:

    def main() -> None:
        sys.exit("This is for the shortcut on Windows. Elsewhere, run catch-my-feeling.")


if __name__ == "__main__":
    main()
