PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1215256428;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE characters (
  game  TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  key   TEXT NOT NULL,
  name  TEXT NOT NULL,
  token TEXT,
  sheet TEXT NOT NULL,
  PRIMARY KEY (game, key)
) STRICT;
INSERT INTO "characters" VALUES('old','aria','Aria','aria','{"standing":0,"abilities":[{"name":"Climb","move":"","inputs":{"mod":1},"stake":null,"of":null}]}');
CREATE TABLE games (
  id           TEXT PRIMARY KEY,
  name         TEXT NOT NULL,
  created      TEXT NOT NULL,
  rulebook     TEXT NOT NULL,
  title        TEXT NOT NULL,
  gm_token     TEXT NOT NULL,
  player_token TEXT NOT NULL,
  real_dice    INTEGER NOT NULL,
  source       TEXT NOT NULL
) STRICT;
INSERT INTO "games" VALUES('old','Old','2027-01-02T19:01:50Z','old','Old','gm','guest',1,'rulebook "Old"
grades
| grade | means | success | time |
| Done | done | yes | 200% |
| Miss | missed | no | 200% |
| Botch | botched | no | 200% |
stake time "share of the estimate"
hidden failures read as Done
retries spend time, closed by Botch
move check(mod: whole adds up) {
  when d6 + mod {
    1 -> Botch
    2..3 -> Miss
    else -> Done
  }
}
');
CREATE TABLE log (
  game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  side   TEXT NOT NULL CHECK (side IN ('gm', 'players')),
  place  INTEGER NOT NULL,
  id     INTEGER NOT NULL,
  task   TEXT,
  amends INTEGER,
  entry  TEXT NOT NULL,
  PRIMARY KEY (game, side, place),
  UNIQUE (game, side, id)
) STRICT;
INSERT INTO "log" VALUES('old','players',1,1,'wall',NULL,'{"id":1,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"players","who":"Aria","task":"wall","shows":"roll","move":"old.check","title":"Old","inputs":{"mod":0},"dice":[{"sides":6,"face":2}],"calls":[],"results":{"grade":"Miss","success":false,"time":2},"means":"missed","stake":"time","readings":[{"name":"time","value":2,"text":"200%","about":"share of the estimate","amount":"20 min"}],"bands":[{"grade":"Botch","success":false,"from":1,"to":1},{"grade":"Miss","success":false,"from":2,"to":3},{"grade":"Done","success":true,"from":4,"to":6}],"story":[{"dice":[{"sides":6,"face":2}]}],"hidden":false,"real_dice":true,"awaiting":false}');
INSERT INTO "log" VALUES('old','gm',1,1,'wall',NULL,'{"id":1,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"players","who":"Aria","task":"wall","shows":"roll","move":"old.check","title":"Old","inputs":{"mod":0},"dice":[{"sides":6,"face":2}],"calls":[],"results":{"grade":"Miss","success":false,"time":2},"means":"missed","stake":"time","readings":[{"name":"time","value":2,"text":"200%","about":"share of the estimate","amount":"20 min"}],"bands":[{"grade":"Botch","success":false,"from":1,"to":1},{"grade":"Miss","success":false,"from":2,"to":3},{"grade":"Done","success":true,"from":4,"to":6}],"story":[{"dice":[{"sides":6,"face":2}]}],"hidden":false,"real_dice":true,"awaiting":false}');
INSERT INTO "log" VALUES('old','players',2,2,'wall',NULL,'{"id":2,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"gm","who":"Aria","task":"wall","shows":"disguise","move":"old.check","results":{"time":2},"readings":[{"name":"time","value":2,"text":"200%","about":"share of the estimate","amount":"20 min"}]}');
INSERT INTO "log" VALUES('old','gm',2,2,'wall',NULL,'{"id":2,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"gm","who":"Aria","task":"wall","shows":"roll","move":"old.check","title":"Old","inputs":{"mod":0},"dice":[{"sides":6,"face":1}],"calls":[],"results":{"grade":"Botch","success":false,"time":2},"means":"botched","stake":"time","readings":[{"name":"time","value":2,"text":"200%","about":"share of the estimate","amount":"20 min"}],"players":{"time":2},"told":[{"name":"time","value":2,"text":"200%","about":"share of the estimate","amount":"20 min"}],"bands":[{"grade":"Botch","success":false,"from":1,"to":1},{"grade":"Miss","success":false,"from":2,"to":3},{"grade":"Done","success":true,"from":4,"to":6}],"story":[{"dice":[{"sides":6,"face":1}]}],"hidden":true,"real_dice":true,"awaiting":false}');
INSERT INTO "log" VALUES('old','gm',3,-1,NULL,NULL,'{"id":-1,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"gm","shows":"roll","move":"old.check","title":"Old","inputs":{"mod":0},"dice":[{"sides":6,"face":5}],"calls":[],"results":{"grade":"Done","success":true},"means":"done","stakes":["time"],"bands":[{"grade":"Botch","success":false,"from":1,"to":1},{"grade":"Miss","success":false,"from":2,"to":3},{"grade":"Done","success":true,"from":4,"to":6}],"story":[{"dice":[{"sides":6,"face":5}]}],"hidden":true,"real_dice":true,"awaiting":false}');
INSERT INTO "log" VALUES('old','players',3,3,NULL,NULL,'{"id":3,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"gm","shows":"roll","move":"2d6","title":"","inputs":{},"dice":[{"sides":6,"face":3},{"sides":6,"face":4}],"calls":[],"results":{"total":7},"story":[{"dice":[{"sides":6,"face":3},{"sides":6,"face":4}]}],"hidden":false,"real_dice":true,"awaiting":false}');
INSERT INTO "log" VALUES('old','gm',4,3,NULL,NULL,'{"id":3,"at":"2027-01-02T19:01:50Z","kind":"roll","by":"gm","shows":"roll","move":"2d6","title":"","inputs":{},"dice":[{"sides":6,"face":3},{"sides":6,"face":4}],"calls":[],"results":{"total":7},"story":[{"dice":[{"sides":6,"face":3},{"sides":6,"face":4}]}],"hidden":false,"real_dice":true,"awaiting":false}');
CREATE TABLE origins (
  game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  id     INTEGER NOT NULL,
  origin TEXT NOT NULL,
  PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;
INSERT INTO "origins" VALUES('old',-1,'{"asked":{"verb":"roll","dice":[5]},"played":{"verb":"roll","dice":[5]},"known_as":null}');
INSERT INTO "origins" VALUES('old',1,'{"asked":{"verb":"roll","dice":[2],"stake":"time","of":"10 min"},"played":{"verb":"roll","dice":[2],"stake":"time","of":"10 min"},"known_as":1}');
INSERT INTO "origins" VALUES('old',2,'{"asked":{"verb":"roll","dice":[1],"stake":"time","of":"10 min","hidden":true},"played":{"verb":"roll","dice":[1],"stake":"time","of":"10 min","hidden":true},"known_as":2}');
INSERT INTO "origins" VALUES('old',3,'{"asked":{"verb":"roll","move":"2d6","dice":[3,4]},"played":{"verb":"roll","move":"2d6","dice":[3,4]},"known_as":3}');
CREATE TABLE requests (
  game       TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  seat       TEXT NOT NULL,
  request_id TEXT NOT NULL,
  entry      INTEGER NOT NULL,
  PRIMARY KEY (game, seat, request_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "requests" VALUES('old','player aria','a',1);
CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;
INSERT INTO "settings" VALUES('owner_key','owner');
CREATE TABLE tasks (
  game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  side    TEXT NOT NULL CHECK (side IN ('gm', 'players')),
  key     TEXT NOT NULL,
  touched INTEGER NOT NULL,
  task    TEXT NOT NULL,
  PRIMARY KEY (game, side, key)
) STRICT;
INSERT INTO "tasks" VALUES('old','players','wall',2,'{"terms":{"name":"wall","stake":"time","of":"10 min","deadline":null},"attempts":2,"clock":4,"done_at":null,"hidden":true,"closed_by":null,"barred":[]}');
INSERT INTO "tasks" VALUES('old','gm','wall',2,'{"terms":{"name":"wall","stake":"time","of":"10 min","deadline":null},"attempts":2,"clock":4,"done_at":null,"hidden":true,"closed_by":2,"barred":[["Aria",2]]}');
CREATE INDEX log_by_task ON log (game, side, task, place) WHERE task IS NOT NULL;
CREATE UNIQUE INDEX log_by_amended ON log (game, side, amends) WHERE amends IS NOT NULL;
CREATE TRIGGER log_is_final BEFORE UPDATE ON log
BEGIN
  SELECT RAISE(ABORT, 'entries are never overwritten');
END;
CREATE INDEX tasks_by_use ON tasks (game, side, touched);
COMMIT;
