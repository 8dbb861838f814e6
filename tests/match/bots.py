"""Plug-in opponents that misbehave."""

import os
import time


class Raiser:
    def choose(self, view):
        raise RuntimeError(f"my hand is {view.players[view.seat].hand}")


class Crasher:
    def choose(self, view):
        os._exit(3)


class Sleeper:
    def choose(self, view):
        time.sleep(600)


class Cheat:
    def choose(self, view):
        return "bid 999"


class Chatterbox:
    def choose(self, view):
        print("let me think")
        return view.legal_moves()[-1]
