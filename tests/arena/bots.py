"""Badly behaved bots. They are in a module of their own so that workers can import them."""

import os


class Passer:
    def __init__(self, seed=None):
        pass

    def choose(self, view):
        return view.legal_moves()[-1]


class Cheat(Passer):
    def choose(self, view):
        return "bid 999"


class Faulty(Passer):
    def choose(self, view):
        raise RuntimeError("oops \x1b[31m")


class Chatty(Passer):
    def choose(self, view):
        print("thinking...", flush=True)
        return super().choose(view)


class Fatal(Passer):
    def choose(self, view):
        os._exit(3)
