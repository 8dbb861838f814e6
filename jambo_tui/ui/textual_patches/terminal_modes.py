"""What a driver switches on in a terminal, and off again."""

# The alternate screen, no cursor, no wrapping; clicks and drags, but not every move of the mouse;
# brackets around a paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"
