-- The book by which a channel plays, where it has chosen one.
CREATE TABLE channel_books (
    channel_id INTEGER PRIMARY KEY,
    book       TEXT NOT NULL CHECK (book IN ('2014', '2024'))
);

-- A monster of one's own is its owner's in every channel.
CREATE TABLE monsters (
    user_id  INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name     TEXT NOT NULL,
    creature TEXT NOT NULL,  -- JSON
    PRIMARY KEY (user_id, name_key)
);

-- The lists of monsters that someone entered last, for autocomplete.
CREATE TABLE monster_lists (
    user_id        INTEGER NOT NULL,
    list           TEXT NOT NULL,
    interaction_id INTEGER NOT NULL,  -- its latest use
    PRIMARY KEY (user_id, list)
) WITHOUT ROWID;
