"""`python -m jambo_tui`."""

from jambo_tui.cli import main

if __name__ == "__main__":
    main(prog_name="jambo")
