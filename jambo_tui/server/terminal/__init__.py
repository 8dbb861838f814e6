"""A client's terminal, as Textual needs it: input, output and colours."""
