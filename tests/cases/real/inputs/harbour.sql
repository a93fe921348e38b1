CREATE TABLE ship (id INTEGER PRIMARY KEY, name TEXT UNIQUE, tons REAL, flag BLOB);
INSERT INTO ship (name, tons, flag)
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
  SELECT 'Möwe ' || i, i * 37 % 101 + 0.25, x'cafe' FROM n;
SELECT id % 4 AS quay, count(*), sum(tons), max(name), hex(flag) FROM ship GROUP BY quay ORDER BY quay;
SELECT name, rank() OVER (ORDER BY tons DESC), NULL FROM ship ORDER BY tons DESC, id LIMIT 8;
INSERT OR IGNORE INTO ship (name) VALUES ('Möwe 7');
SELECT count(*) FROM ship;
