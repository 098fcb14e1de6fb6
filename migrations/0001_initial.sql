-- Channel, user and interaction ids are Discord's. Times are milliseconds since 1970, in UTC.

PRAGMA application_id = 1114601571;  -- "Boxc"

CREATE TABLE channels (
    id          INTEGER PRIMARY KEY,
    gm_id       INTEGER,
    seats_given INTEGER NOT NULL DEFAULT 0
);

-- Someone in one channel: an account, or a guest who has only a name.
CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id  INTEGER NOT NULL,
    user_id     INTEGER,
    guest_key   TEXT,
    name        TEXT NOT NULL,  -- empty for an account that has only been mentioned
    seat        INTEGER,        -- the order of first public rolls, which fixes a fairness weight
    run_session INTEGER,
    run         INTEGER NOT NULL DEFAULT 0,  -- 2d6 doubles in a row, in that session
    CHECK ((user_id IS NULL) != (guest_key IS NULL)),
    UNIQUE (user_id, channel_id),
    UNIQUE (channel_id, guest_key)
);

CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    name       TEXT,
    started_by INTEGER,
    started_at INTEGER NOT NULL,
    active_at  INTEGER NOT NULL,
    ended_at   INTEGER,
    UNIQUE (channel_id, number)
);

-- A secret roll has no session, and every public report goes through sessions or tallies.
CREATE TABLE rolls (
    interaction_id INTEGER NOT NULL,
    position       INTEGER NOT NULL,
    time           INTEGER NOT NULL,
    player_id      INTEGER NOT NULL REFERENCES players,
    session_id     INTEGER REFERENCES sessions,
    source         TEXT NOT NULL CHECK (source IN ('bot', 'physical')),
    die_name       TEXT NOT NULL,  -- of one particular physical die, else empty
    typed_by       INTEGER,
    secrecy        TEXT CHECK (secrecy IN ('me', 'gm', 'blind')),
    gm_id          INTEGER,
    revealed       INTEGER NOT NULL,
    dice           TEXT NOT NULL,  -- the canonical reading
    label          TEXT,
    total          INTEGER NOT NULL,
    faces          TEXT NOT NULL,  -- every natural face in the order thrown: "d6:3,5 d8:2"
    CHECK ((session_id IS NULL) != (secrecy IS NULL)),
    PRIMARY KEY (interaction_id, position)
) WITHOUT ROWID;
CREATE INDEX rolls_by_session ON rolls (session_id);
CREATE INDEX rolls_by_player ON rolls (player_id, source);
CREATE INDEX rolls_by_typist ON rolls (typed_by) WHERE typed_by IS NOT NULL;
CREATE INDEX rolls_by_gm ON rolls (gm_id) WHERE gm_id IS NOT NULL;

-- How often each value came up in public rolls, once for its session and once for all time (session 0).
CREATE TABLE tallies (
    channel_id INTEGER NOT NULL,
    session_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,  -- 'faces' of a die, 'totals' of an expression, 'doubles' (1) or not (0) of a pair
    dice       TEXT NOT NULL,
    source     TEXT NOT NULL,
    die_name   TEXT NOT NULL,
    player_id  INTEGER NOT NULL,
    value      INTEGER NOT NULL,
    count      INTEGER NOT NULL,
    PRIMARY KEY (channel_id, session_id, kind, dice, source, die_name, player_id, value)
) WITHOUT ROWID;

-- The order in which uncommon dice and expressions first came up, which fixes their fairness weights.
CREATE TABLE dice_ranks (
    channel_id INTEGER NOT NULL,
    dice       TEXT NOT NULL,
    rank       INTEGER NOT NULL,
    PRIMARY KEY (channel_id, dice),
    UNIQUE (channel_id, rank)
) WITHOUT ROWID;

CREATE TABLE saved_rolls (
    user_id  INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name     TEXT NOT NULL,
    dice     TEXT NOT NULL,
    PRIMARY KEY (user_id, name_key)
) WITHOUT ROWID;

-- Only the rolls that are too long to travel inside their button.
CREATE TABLE tray_rolls (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    dice       TEXT NOT NULL
);

CREATE TABLE games (
    channel_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    state      TEXT NOT NULL,  -- JSON
    PRIMARY KEY (channel_id, game)
);
