-- Where nobody has Manage Channels, a GM's seat falls empty when it goes unused.
ALTER TABLE channels ADD COLUMN gm_named_at INTEGER;

-- A blind roll whose GM has been erased goes to its roller, or nobody could ever see it.
UPDATE rolls SET secrecy = 'me' WHERE session_id IS NULL AND secrecy = 'blind' AND gm_id IS NULL;

-- A Monopoly game takes plain rolls only in the session in which it was last played.
-- Its step is an interaction's id, which holds the time.
UPDATE games SET state = json_set(state, '$.played_at', (json_extract(state, '$.now.step') >> 22) + 1420070400000)
WHERE game = 'monopoly';

-- A foreign key to `rolls` looked for a test's faces with every roll erased, which took two fifths of the work.
-- The trigger looks only for rolls of real dice.
CREATE TABLE faces (
    interaction_id INTEGER NOT NULL,
    position       INTEGER NOT NULL,
    place          INTEGER NOT NULL,  -- among the roll's faces
    test_id        INTEGER NOT NULL REFERENCES die_tests ON DELETE CASCADE,
    face           INTEGER NOT NULL,
    PRIMARY KEY (interaction_id, position, place)
) WITHOUT ROWID;
INSERT INTO faces SELECT * FROM die_test_faces;
DROP TABLE die_test_faces;
ALTER TABLE faces RENAME TO die_test_faces;
CREATE INDEX die_test_faces_by_test ON die_test_faces (test_id);
CREATE TRIGGER faces_go_with_their_roll AFTER DELETE ON rolls WHEN old.source = 'physical' BEGIN
    DELETE FROM die_test_faces WHERE interaction_id = old.interaction_id AND position = old.position;
END;
