"""The entry point of `jambo` and of `python -m jambo_tui`."""

import signal


def run() -> None:
    # While Python imports, and as it shuts down, a KeyboardInterrupt would print a traceback.
    on_interrupt = signal.getsignal(signal.SIGINT)
    outside_a_command = signal.SIG_DFL if callable(on_interrupt) else on_interrupt
    signal.signal(signal.SIGINT, outside_a_command)
    from jambo_tui.cli import main

    try:
        signal.signal(signal.SIGINT, on_interrupt)
        main(prog_name="jambo")
    finally:
        signal.signal(signal.SIGINT, outside_a_command)


if __name__ == "__main__":
    run()
