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

_CLUB = """
-- Each finished game as each of its players sees it, so that a profile needs no join.
CREATE TABLE results (
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    finished_at REAL NOT NULL,
    game INTEGER NOT NULL,
    opponent TEXT REFERENCES accounts ON DELETE SET NULL,
    won INTEGER NOT NULL,
    rating_change INTEGER,  -- NULL for a casual game
    PRIMARY KEY (account, finished_at, game)
) WITHOUT ROWID;
CREATE INDEX results_by_opponent ON results (opponent, account, won);
INSERT INTO results
    SELECT own.account, finished_at, id, other.account, winner = own.seat, NULL
    FROM games
    JOIN seats AS own ON own.game = id
    JOIN seats AS other ON other.game = id AND other.seat != own.seat
    WHERE winner IS NOT NULL AND own.account IS NOT NULL;

CREATE TABLE ratings (
    account TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    value REAL NOT NULL,
    deviation REAL NOT NULL,
    is_settled INTEGER NOT NULL,  -- no longer provisional
    games INTEGER NOT NULL,
    is_listed INTEGER NOT NULL DEFAULT 1
) WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (is_listed, is_settled, value);

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    challenger TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    opponent TEXT REFERENCES accounts ON DELETE CASCADE,  -- NULL if it is open to anyone
    is_rated INTEGER NOT NULL,
    days_per_move INTEGER NOT NULL,  -- 0 for a live game
    wait_on_trades INTEGER NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX challenges_by_challenger ON challenges (challenger);
CREATE INDEX challenges_by_opponent ON challenges (opponent);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sender TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    recipient TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    text TEXT NOT NULL,
    sent_at REAL NOT NULL,
    is_read INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX messages_by_sender ON messages (sender, recipient);
CREATE INDEX messages_by_recipient ON messages (recipient, is_read);
CREATE INDEX messages_by_age ON messages (sent_at);

CREATE TABLE restrictions (
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    other TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('block', 'mute')),
    PRIMARY KEY (account, other, kind)
) WITHOUT ROWID;
CREATE INDEX restrictions_by_other ON restrictions (other);

CREATE TABLE daily_results (
    day TEXT NOT NULL,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    won INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    own_gold INTEGER,  -- NULL if somebody gave up
    other_gold INTEGER,
    had_help INTEGER NOT NULL,
    score INTEGER NOT NULL,  -- what the day's results are ordered by
    PRIMARY KEY (account, day)
) WITHOUT ROWID;
CREATE INDEX daily_results_by_score ON daily_results (day, score);

-- A rating comes back when the ban is lifted. The rest does not.
CREATE TRIGGER ban_changed AFTER UPDATE OF is_banned ON accounts BEGIN
    UPDATE ratings SET is_listed = NOT new.is_banned WHERE account = new.identity;
    DELETE FROM challenges WHERE new.is_banned AND new.identity IN (challenger, opponent);
    DELETE FROM messages WHERE new.is_banned AND sender = new.identity;
    DELETE FROM daily_results WHERE new.is_banned AND account = new.identity;
END;
"""

_SLOW_GAMES = """
CREATE INDEX live_games ON games (id) WHERE finished_at IS NULL AND days_per_move = 0;

-- One row: for how long the server has run, over all its runs. Slow games are timed by it.
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO uptime VALUES (0);

-- The unfinished games over days, with enough to list them without reading their moves.
CREATE TABLE slow_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    awaited INTEGER,
    turn INTEGER,
    due_at REAL,
    paused_until REAL,
    proposer INTEGER,  -- the seat that wants to begin a pause, or to end one
    proposes_pause INTEGER
);
CREATE INDEX slow_games_by_deadline ON slow_games (due_at);

CREATE TABLE slow_seats (
    game INTEGER NOT NULL REFERENCES slow_games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    account TEXT REFERENCES accounts ON DELETE SET NULL,
    gold INTEGER,
    guard TEXT,  -- this and the next two are the standing answers
    rain_maker TEXT,
    highest_bid INTEGER,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX slow_seats_by_account ON slow_seats (account);
"""

_LOOK_ALIKES = """
-- Not unique: those whose names already look alike keep them.
ALTER TABLE accounts ADD appearance TEXT NOT NULL DEFAULT '';
UPDATE accounts SET appearance = appearance_of(name);
CREATE INDEX accounts_by_appearance ON accounts (appearance);
"""

_DOWNTIME = """
ALTER TABLE uptime ADD epoch REAL;  -- the time of day less the uptime; downtime makes it grow
CREATE TABLE downtimes (ended_at REAL NOT NULL, seconds REAL NOT NULL);
CREATE INDEX downtimes_by_end ON downtimes (ended_at);
"""

_NOTIFICATIONS = """
CREATE TABLE channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account TEXT REFERENCES accounts ON DELETE CASCADE,  -- NULL for the club's own
    service TEXT NOT NULL,  -- 'ntfy', 'email', or 'club 1' for the first URL in club.toml
    address TEXT NOT NULL DEFAULT '',  -- the topic, or the confirmed email address
    UNIQUE (account, service)
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    queued_at REAL NOT NULL,
    due_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    is_sent INTEGER NOT NULL DEFAULT 0  -- the row stays, without its text, until its player returns
);
CREATE INDEX outbox_by_channel ON outbox (channel);
CREATE INDEX outbox_by_time ON outbox (due_at) WHERE NOT is_sent;

-- Those who have been asked whether they want notifications.
CREATE TABLE notification_offers (
    account TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE
) WITHOUT ROWID;
"""

_MEMBERS = """
-- One row. `jambo admin invite` reads where the server last listened.
CREATE TABLE server (salt BLOB NOT NULL, host TEXT, port INTEGER, is_vacuum_due INTEGER NOT NULL);
INSERT INTO server VALUES (randomblob(16), NULL, NULL, EXISTS (SELECT 1 FROM accounts));

-- A guest has a code, and so has an invited member.
DROP INDEX guests_by_age;
ALTER TABLE accounts RENAME guest_code TO code_hash;
ALTER TABLE accounts ADD is_guest INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET is_guest = 1, code_hash = hash_of(code_hash, (SELECT salt FROM server))
    WHERE code_hash IS NOT NULL;
CREATE INDEX guests_by_age ON accounts (seen_at) WHERE is_guest;

-- The key in `--authorized-keys` with which this one was added, and whose line it obeys.
ALTER TABLE keys ADD added_with TEXT;
"""

_LETTER = "substr('23456789ABCDEFGHJKMNPQRSTUVWXYZ', 1 + abs(random() % 31), 1)"
_DRAW_CODES = f"UPDATE OR IGNORE games SET code = {' || '.join([_LETTER] * 5)} WHERE code = -id;"

_FAIR_PLAY = f"""
-- Rematches shared a code, which the latest keeps. The others get new ones, in several draws.
UPDATE games SET code = -id WHERE code = '' OR id NOT IN (SELECT max(id) FROM games GROUP BY code);
CREATE UNIQUE INDEX games_by_code ON games (code);
{_DRAW_CODES * 5}

-- With no winner, `reason` is 'aborted', 'void', or NULL for a game that was closed.
ALTER TABLE games ADD aborted_by INTEGER;  -- the seat that gave up, or failed to play

CREATE INDEX results_by_game ON results (game);
ALTER TABLE results ADD opponent_value REAL;  -- their rating before a rated game
ALTER TABLE results ADD opponent_deviation REAL;

ALTER TABLE ratings ADD opponents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD tier INTEGER NOT NULL DEFAULT 0;  -- see rating_rows.py
UPDATE ratings SET opponents = (SELECT count(DISTINCT opponent) FROM results
    WHERE results.account = ratings.account AND rating_change IS NOT NULL);
UPDATE ratings SET tier = (SELECT (count(*) > 1) * min(count(*), 3) FROM ratings AS other
    WHERE other.opponents > 1 AND other.account IN (SELECT opponent FROM results
        WHERE results.account = ratings.account AND rating_change IS NOT NULL));
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (is_listed, tier, is_settled, value);

-- The seconds used in a live game, stored now and then so that they outlast a restart.
CREATE TABLE live_clocks (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    moment INTEGER NOT NULL,  -- `on_move` is out of date once the game has gone past this
    on_move REAL NOT NULL,
    first_away REAL NOT NULL,
    second_away REAL NOT NULL,
    first_is_excused INTEGER NOT NULL,
    second_is_excused INTEGER NOT NULL
);

ALTER TABLE slow_games ADD holiday_until REAL NOT NULL DEFAULT 0;  -- of the player to move
ALTER TABLE slow_games ADD warnings INTEGER NOT NULL DEFAULT 0;  -- about the time for this move

CREATE TABLE holidays (
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    begins_at REAL NOT NULL,  -- by the uptime
    ends_at REAL NOT NULL,
    days INTEGER NOT NULL  -- that it has cost
);
CREATE INDEX holidays_by_account ON holidays (account, ends_at);
"""

_CLUB_PAGE = """
ALTER TABLE challenges ADD code TEXT;  -- of a private one
CREATE INDEX members_by_age ON accounts (seen_at) WHERE NOT is_guest AND NOT is_banned;
CREATE INDEX public_results ON games (finished_at) WHERE finished_at IS NOT NULL AND NOT is_private;
"""

_LEAGUE = """
-- Those who will play the next season.
CREATE TABLE league_members (
    id INTEGER PRIMARY KEY,
    account TEXT NOT NULL UNIQUE REFERENCES accounts ON DELETE CASCADE
);

CREATE TABLE seasons (
    number INTEGER PRIMARY KEY,
    due_at REAL NOT NULL,  -- by the uptime: when it is to begin, and then when it must end
    began_at REAL,
    ended_at REAL
);

CREATE TABLE season_players (
    season INTEGER NOT NULL REFERENCES seasons,
    slot INTEGER NOT NULL,
    account TEXT REFERENCES accounts ON DELETE SET NULL,  -- the others keep their results
    status TEXT NOT NULL DEFAULT 'playing',
    PRIMARY KEY (season, slot)
) WITHOUT ROWID;
CREATE INDEX season_players_by_account ON season_players (account);

CREATE TABLE pairings (
    season INTEGER NOT NULL REFERENCES seasons,
    first INTEGER NOT NULL,  -- this, `second` and `winner` are slots
    second INTEGER NOT NULL,
    round INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    winner INTEGER,
    game INTEGER UNIQUE REFERENCES games,
    PRIMARY KEY (season, first, second)
) WITHOUT ROWID;

-- Lifting a ban does not put a player back.
CREATE TRIGGER expel_banned AFTER UPDATE OF is_banned ON accounts WHEN new.is_banned BEGIN
    DELETE FROM league_members WHERE account = new.identity;
    UPDATE season_players SET status = 'expelled' WHERE account = new.identity
        AND (SELECT ended_at IS NULL FROM seasons WHERE number = season);
END;
CREATE TRIGGER expel_removed BEFORE DELETE ON accounts BEGIN
    UPDATE season_players SET status = 'expelled' WHERE account = old.identity
        AND (SELECT ended_at IS NULL FROM seasons WHERE number = season);
END;
"""

_ORDERS = """
-- A player's usual orders. Until they have a row, they are asked at every reaction.
CREATE TABLE orders (
    account TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    guard TEXT NOT NULL,
    rain_maker TEXT NOT NULL,
    animals TEXT NOT NULL  -- those that a Guard on 'chosen' stops, with spaces between
) WITHOUT ROWID;

-- What a player has left for an unfinished game. It replaces the answers in slow_seats.
CREATE TABLE instructions (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    guard TEXT,  -- this and the next two are NULL where the usual orders apply
    rain_maker TEXT,
    animals TEXT,
    highest_bid INTEGER,
    preference TEXT NOT NULL,
    ends_turn INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX instructions_by_account ON instructions (account);
CREATE TRIGGER instructions_end AFTER UPDATE OF finished_at ON games
    BEGIN DELETE FROM instructions WHERE game = new.id; END;

INSERT INTO instructions
    SELECT game, seat, account, guard, rain_maker, NULL, highest_bid, '', 0
    FROM slow_seats WHERE account IS NOT NULL;
UPDATE slow_seats SET guard = NULL, rain_maker = NULL, highest_bid = NULL;
"""

_TIME_TAKEN = """
-- For how long a player has kept the other waiting in a slow game, up to `timed_until`.
ALTER TABLE seats ADD seconds_taken REAL NOT NULL DEFAULT 0;
ALTER TABLE slow_games ADD timed_until REAL NOT NULL DEFAULT 0;  -- by the uptime
UPDATE slow_games SET timed_until = (SELECT seconds FROM uptime);
"""

_BROWSERS = """
ALTER TABLE server ADD web_url TEXT;  -- NULL if it last ran without a web port

CREATE TABLE browsers (
    id TEXT PRIMARY KEY,  -- the hash of its cookie
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    label TEXT NOT NULL,
    seen_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX browsers_by_account ON browsers (account, seen_at);

-- An account's latest link. The row outlasts its use, to tell whose it was.
CREATE TABLE login_links (
    account TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,  -- the hash of its secret
    expires_at REAL NOT NULL
) WITHOUT ROWID;
"""

_NOTIFICATION_LINKS = """
ALTER TABLE outbox ADD address TEXT NOT NULL DEFAULT '';  -- of the page that it is about
"""

# `PRAGMA user_version` counts those that were applied.
MIGRATIONS = (
    _ACCOUNTS_AND_GAMES,
    _GAME_OPTIONS,
    _CLUB,
    _SLOW_GAMES,
    _LOOK_ALIKES,
    _DOWNTIME,
    _NOTIFICATIONS,
    _MEMBERS,
    _FAIR_PLAY,
    _CLUB_PAGE,
    _LEAGUE,
    _ORDERS,
    _TIME_TAKEN,
    _BROWSERS,
    _NOTIFICATION_LINKS,
)
