"""What a browser sends over its socket, and how much of it is taken."""

from pydantic import BaseModel, ConfigDict, Field, field_validator

LONGEST_MESSAGE = 16_384  # bytes
LONGEST_TEXT = 2000  # characters in a field, which `static/input.js` checks first
LONGEST_ADDRESS = 300

Update = dict[str, object]  # what the server sends


class Message(BaseModel):
    """Without a `view` it is no input: a heartbeat, or word that the player is there."""

    model_config = ConfigDict(strict=True, extra="forbid")

    ping: bool = False  # it is answered with an empty message
    typing: bool | None = None  # whether a text field has the keyboard

    view: str = Field("", max_length=32)
    question: int = Field(0, ge=0, lt=2**53)
    number: int = Field(0, ge=0, lt=2**53)  # an update says which was taken last

    control: str = Field("", max_length=LONGEST_TEXT)
    value: str = Field("", max_length=LONGEST_TEXT)
    key: str = Field("", max_length=32)
    address: str = Field("", max_length=LONGEST_ADDRESS)
    back: bool = False

    @field_validator("value")
    @classmethod
    def _as_if_typed(cls, text: str) -> str:
        """Flows get from a browser only what a terminal's text field would give them."""
        spaced = (" " if each.isspace() else each for each in text)
        return "".join(filter(str.isprintable, spaced))
