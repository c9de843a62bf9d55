"""The pages that follow a reveal: the card's question, and what would help."""

from core.engine.names import Names
from core.feeling.views import View
from core.feeling.wording import question
from core.language import Language, translate
from core.lessons.advice import what_helps
from core.packs.activities.play import Playing
from core.packs.deck import Card
from core.packs.dial import Mood


def talk_words(
    seen: View, names: Names, card: Card | None, play: Playing, language: Language
) -> dict[str, object]:
    """Give a page's `question`, any `ideas` under their headings, and what to `ask` besides."""
    if seen.page == "help":
        return {
            "question": translate("unit.what_helps", language),
            "ideas": _ideas(seen.setup.dial.moods[seen.felt or 0], language),
            "ask": translate("unit.only_ideas", language),
        }
    ask = translate("game.ask_back", language, protagonist=names[seen.roles.protagonist])
    return {
        "question": question(card, language),
        "ideas": [],
        "ask": play.after_reveal[language] or ask,
    }


def _ideas(mood: Mood, language: Language) -> list[tuple[str, list[str]]]:
    ideas = what_helps(mood)
    return [
        (translate("unit.could_help", language), [idea[language] for idea in ideas.could_help]),
        (translate("unit.could_say", language), [f"“{ideas.could_say[language]}”"]),
        (translate("unit.friend_could_say", language), [f"“{ideas.friend_could_say[language]}”"]),
    ]
