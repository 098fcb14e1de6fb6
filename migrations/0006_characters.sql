-- A character is its owner's in every channel. Its wounds and spent slots belong to each channel.

CREATE TABLE characters (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id   INTEGER NOT NULL,
    name_key  TEXT NOT NULL,
    creature  TEXT NOT NULL,  -- JSON
    sheet     TEXT NOT NULL,  -- JSON: as it was imported, by which a level-up tells what the player added
    earlier   TEXT,           -- JSON: both of those before the last change, for its Undo
    chosen_at INTEGER NOT NULL DEFAULT 0,  -- counts up for each owner, so that the highest is their latest
    UNIQUE (user_id, name_key)
);

CREATE TABLE party_members (
    channel_id   INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    character_id INTEGER REFERENCES characters ON DELETE CASCADE,  -- null if they play nobody here
    away         INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, user_id)
) WITHOUT ROWID;
CREATE INDEX party_members_by_user ON party_members (user_id);
CREATE INDEX party_members_by_character ON party_members (character_id);

CREATE TABLE character_statuses (
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    channel_id   INTEGER NOT NULL,
    status       TEXT NOT NULL,  -- JSON
    PRIMARY KEY (channel_id, character_id)
) WITHOUT ROWID;
CREATE INDEX character_statuses_by_character ON character_statuses (character_id);

-- What a channel's latest rest did to each character, for its card and its Undo.
CREATE TABLE rest_steps (
    channel_id   INTEGER NOT NULL,
    rest_id      INTEGER NOT NULL,  -- the interaction that began the rest
    step_id      INTEGER NOT NULL,  -- the same, or one that spent a hit die
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    step         TEXT NOT NULL,     -- JSON
    PRIMARY KEY (channel_id, step_id, character_id)
) WITHOUT ROWID;
CREATE INDEX rest_steps_by_character ON rest_steps (character_id);
