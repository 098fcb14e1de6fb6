-- A finished test keeps its faces, so that undoing one of its rolls can reopen it.

ALTER TABLE die_tests ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;

-- Those of a test that is already finished are the first faces of its die since the plan.
INSERT OR IGNORE INTO die_test_faces (interaction_id, position, place, test_id, face)
SELECT interaction_id, position, place, test_id, face
FROM (
    SELECT rolls.interaction_id, rolls.position, shown.key AS place, tests.id AS test_id, shown.value AS face,
        tests.planned,
        row_number() OVER (PARTITION BY tests.id ORDER BY rolls.interaction_id, rolls.position, shown.key) AS nth
    FROM die_tests AS tests
    CROSS JOIN players ON players.channel_id = tests.channel_id
    CROSS JOIN rolls ON rolls.player_id = players.id AND rolls.source = 'physical'
    CROSS JOIN json_each(
        CASE WHEN rolls.faces GLOB tests.dice || ':*' AND rolls.faces NOT GLOB '* *'
        THEN '[' || substr(rolls.faces, length(tests.dice) + 2) || ']' ELSE '[]' END
    ) AS shown
    WHERE rolls.die_name = tests.name AND rolls.interaction_id > tests.id
        AND tests.planned = (SELECT sum(value) FROM json_each(tests.counts))
)
WHERE nth <= planned;

-- A test's keypad has the id of its test.
UPDATE rolls SET keypad_id = (SELECT test_id FROM die_test_faces WHERE interaction_id = rolls.interaction_id)
WHERE keypad_id IS NULL
    AND interaction_id IN (SELECT interaction_id FROM die_test_faces GROUP BY interaction_id HAVING count(*) = 1)
    AND position = 0;
