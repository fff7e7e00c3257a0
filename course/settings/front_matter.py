"""What an assignment says about all its papers: the heading, the instructions and the page."""

from dataclasses import asdict, dataclass, fields

from ...formats.json_values import JsonObject, require_text


@dataclass(frozen=True)
class FrontMatter:
    """These settings can change after the papers are handed out. None of them redraws a paper."""

    course: str = ""
    due: str = ""
    """The date, and perhaps the time and its offset, in ISO 8601."""
    instructions: str = ""
    markup: str = "plain"
    """How the instructor's own texts are written: "plain" or "markdown"."""
    page: str = "a4"
    timezone: str = ""
    """The name of the course's zone, such as "Europe/Berlin"."""

    @classmethod
    def of(cls, document: JsonObject) -> "FrontMatter":
        """The front matter of an assignment or a paper."""
        given = {each.name: document[each.name] for each in fields(cls) if each.name in document}
        require_text(*given.values())
        return cls(**given)

    def as_json(self) -> JsonObject:
        """The settings that are not at their defaults."""
        defaults = asdict(FrontMatter())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}
