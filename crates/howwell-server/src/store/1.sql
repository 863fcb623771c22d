CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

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

-- A game has two logs. Nothing that a player is sent is read from the GM's.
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
CREATE INDEX log_by_task ON log (game, side, task, place) WHERE task IS NOT NULL;
CREATE UNIQUE INDEX log_by_amended ON log (game, side, amends) WHERE amends IS NOT NULL;
CREATE TRIGGER log_is_final BEFORE UPDATE ON log
BEGIN
  SELECT RAISE(ABORT, 'entries are never overwritten');
END;

-- How each roll was asked for, to roll it again or replay it. Never sent to anyone.
CREATE TABLE origins (
  game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  id     INTEGER NOT NULL,
  origin TEXT NOT NULL,
  PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
  game       TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  seat       TEXT NOT NULL,
  request_id TEXT NOT NULL,
  entry      INTEGER NOT NULL,
  PRIMARY KEY (game, seat, request_id)
) STRICT, WITHOUT ROWID;

-- Each side's tasks are worked out from that side's log alone.
CREATE TABLE tasks (
  game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  side    TEXT NOT NULL CHECK (side IN ('gm', 'players')),
  key     TEXT NOT NULL,
  touched INTEGER NOT NULL,
  task    TEXT NOT NULL,
  PRIMARY KEY (game, side, key)
) STRICT;
CREATE INDEX tasks_by_use ON tasks (game, side, touched);

CREATE TABLE characters (
  game  TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
  key   TEXT NOT NULL,
  name  TEXT NOT NULL,
  token TEXT,
  sheet TEXT NOT NULL,
  PRIMARY KEY (game, key)
) STRICT;
