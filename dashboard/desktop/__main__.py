"""Show that the dashboard is starting, and then open it or say why not."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from core.language import Language, translate
from dashboard.desktop.starter import Outcome, open_dashboard

if sys.platform == "win32":
    from dashboard.desktop.dialogues import ask, show_problem, show_progress, system_language

    def main() -> None:
        language = system_language()
        title = translate("game.title", language)
        outcome = _open(title, language, recovering=False)
        question = translate("recovery.question", language)
        if outcome.offer and ask(title, f"{outcome.offer}\n\n{question}"):
            outcome = _open(title, language, recovering=True)
        if outcome.problem:
            show_problem(title, outcome.problem)

    def _open(title: str, language: Language, *, recovering: bool) -> Outcome:
        with ThreadPoolExecutor() as background:
            opening = background.submit(open_dashboard, language, recovering=recovering)
            heading = translate("desktop.starting", language)
            text = translate("desktop.in_browser", language)
            with suppress(OSError, AttributeError):  # the start does not depend on this dialogue
                show_progress(title, heading, text, until=opening.done)
        return opening.result()

else:

    def main() -> None:
        sys.exit("This is for the shortcut on Windows. Elsewhere, run catch-my-feeling.")


if __name__ == "__main__":
    main()
