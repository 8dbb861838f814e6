"""What a terminal's input means: where a key ends, what is pasted, and which key is held down."""
