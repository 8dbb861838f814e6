"""Whether a terminal can show more than ASCII. One rule serves a local one and a client's."""

from collections.abc import Mapping


def lacks_unicode(term: str, variables: Mapping[str, str]) -> bool:
    """A locale that names no charset says nothing: containers have one, in modern terminals."""
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or ""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return not charset.startswith("utf8") if charset else term.startswith("vt")
