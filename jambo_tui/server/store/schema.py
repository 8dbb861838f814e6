"""The database's migrations. A released one is never edited: a change is a further one."""

_ACCOUNTS_AND_GAMES = """
CREATE TABLE accounts (
    identity TEXT PRIMARY KEY,  -- names the player's folder, and stands for them in replays
    name TEXT NOT NULL,
    skeleton TEXT NOT NULL UNIQUE,
    guest_code TEXT UNIQUE,  -- NULL for a key holder
    seen_at REAL NOT NULL,
    stored INTEGER NOT NULL DEFAULT 0,  -- the bytes in the folder, when last counted
    notice TEXT NOT NULL DEFAULT '',
    is_banned INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX guests_by_age ON accounts (seen_at) WHERE guest_code IS NOT NULL;

CREATE TABLE keys (
    id TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    added_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX keys_by_account ON keys (account);

-- One row, so that the sum over all accounts never takes a scan.
CREATE TABLE totals (stored INTEGER NOT NULL);
INSERT INTO totals VALUES (0);
CREATE TRIGGER count_changed AFTER UPDATE OF stored ON accounts
    BEGIN UPDATE totals SET stored = stored + new.stored - old.stored; END;
CREATE TRIGGER count_removed AFTER DELETE ON accounts
    BEGIN UPDATE totals SET stored = stored - old.stored; END;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL,
    is_private INTEGER NOT NULL,
    wait_on_trades INTEGER NOT NULL,
    file_name TEXT NOT NULL UNIQUE,  -- of its replay, in each player's folder
    begun_at REAL NOT NULL,
    moments INTEGER NOT NULL DEFAULT 0,  -- with the passes that a replay leaves out
    finished_at REAL,
    winner INTEGER,
    reason TEXT  -- why the loser gave up; NULL for a game that was played out
);
CREATE UNIQUE INDEX unfinished_games ON games (code) WHERE finished_at IS NULL;

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    account TEXT REFERENCES accounts ON DELETE SET NULL,
    awaits_replay INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, game);
CREATE INDEX seats_awaiting_replay ON seats (game) WHERE awaits_replay;

-- A replay's records as JSON, from its header on. They stay until both players have the file.
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
"""

_GAME_OPTIONS = """
ALTER TABLE games ADD days_per_move INTEGER NOT NULL DEFAULT 0;  -- 0 for a live game
ALTER TABLE games ADD is_rated INTEGER NOT NULL DEFAULT 0;
"""

# `PRAGMA user_version` counts those that were applied.
MIGRATIONS = (
    _ACCOUNTS_AND_GAMES,
    _GAME_OPTIONS,
)
