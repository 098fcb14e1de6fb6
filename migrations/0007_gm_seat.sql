-- Where nobody has Manage Channels, a GM's seat falls empty when it goes unused.
ALTER TABLE channels ADD COLUMN gm_named_at INTEGER;

-- A blind roll whose GM has been erased goes to its roller, or nobody could ever see it.
UPDATE rolls SET secrecy = 'me' WHERE session_id IS NULL AND secrecy = 'blind' AND gm_id IS NULL;

-- A Monopoly game takes plain rolls only in the session in which it was last played.
-- Its step is an interaction's id, which holds the time.
UPDATE games SET state = json_set(state, '$.played_at', (json_extract(state, '$.now.step') >> 22) + 1420070400000)
WHERE game = 'monopoly';
