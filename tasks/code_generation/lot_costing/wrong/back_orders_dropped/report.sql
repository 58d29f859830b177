-- Replay each item unit by unit. `places` has a character for each unit, oldest first: its site
-- (64 + number) or the move that holds it (1000 + id). `queue` has a site and an issue for each
-- back order.
WITH RECURSIVE
rules AS (SELECT 1 AS pick_oldest, 1 AS return_oldest, 0 AS cancel_first, 1 AS by_price),
counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < (SELECT max(qty) FROM moves)),
periods AS (SELECT *, lag(period_end, 1, '') OVER (ORDER BY period_end) AS opening FROM closes),
views AS (
  SELECT row_number() OVER (ORDER BY period_end, upto) AS v, * FROM (
    SELECT period_end, closed, period_end AS upto FROM periods
    UNION ALL SELECT period_end, closed, opening FROM periods)),
steps AS MATERIALIZED (
  SELECT v, m.*, n, row_number() OVER (PARTITION BY v, item ORDER BY dated, id, n) AS step,
    char(CASE kind WHEN 'receipt' THEN 1000 + id WHEN 'return' THEN 1000 + issue
      ELSE 64 + site END) AS source,
    char(64 + coalesce(to_site, site)) AS target,
    CASE kind WHEN 'return' THEN return_oldest WHEN 'receipt' THEN 1 ELSE pick_oldest END AS oldest
  FROM views, rules, moves m JOIN counter ON n <= qty
  WHERE dated <= upto AND posted <= closed AND (reversed IS NULL OR reversed > closed)),
units AS MATERIALIZED (
  SELECT v, item, id, dated, n, price, shipment, CASE WHEN by_price THEN price ELSE 1 END AS weight,
    row_number() OVER (PARTITION BY v, item ORDER BY step) AS age,
    group_concat(source, '') OVER (PARTITION BY v, item ORDER BY step
      ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS unreceived
  FROM steps, rules WHERE kind = 'receipt'),
weighed AS (
  SELECT u.*, c.id AS charge, cents, sum(weight) OVER (PARTITION BY v, c.id) AS whole
  FROM units u JOIN views USING (v) JOIN charges c USING (shipment)
  WHERE c.dated <= upto AND c.posted <= closed),
shares AS MATERIALIZED (
  SELECT v, item, age, cents * weight / whole + (
    row_number() OVER (PARTITION BY v, charge ORDER BY cents * weight % whole DESC, dated, id, n)
    <= cents - sum(cents * weight / whole) OVER (PARTITION BY v, charge)) AS share
  FROM weighed),
costs AS MATERIALIZED (
  SELECT v, item, age, sum(share) AS cost
  FROM (SELECT * FROM shares UNION ALL SELECT v, item, age, price FROM units) GROUP BY v, item, age),
replay(v, item, step, places, queue) AS (
  SELECT v, i.item, 0, coalesce(unreceived, ''), ''
  FROM (SELECT v, item FROM views, (SELECT DISTINCT item FROM moves)) i
    LEFT JOIN (SELECT * FROM units WHERE age = 1) USING (v, item)
  UNION ALL
  SELECT r.v, r.item, s.step,
    CASE WHEN unit.value = 0 OR cancel.value THEN places
      ELSE substr(places, 1, unit.value - 1) || CASE
        WHEN kind = 'issue' THEN char(1000 + s.id)
        WHEN instr(queue, target) THEN substr(queue, instr(queue, target) + 1, 1)
        ELSE target END || substr(places, unit.value + 1) END,
    CASE WHEN cancel.value THEN substr(queue, 1, cancel.value - 2) || substr(queue, cancel.value + 1)
      WHEN kind = 'issue' AND unit.value = 0 THEN queue
      WHEN kind <> 'issue' AND unit.value AND instr(queue, target)
        THEN substr(queue, 1, instr(queue, target) - 1) || substr(queue, instr(queue, target) + 2)
      ELSE queue END
  FROM replay r JOIN steps s ON s.v = r.v AND s.item = r.item AND s.step = r.step + 1, rules,
    -- A one-element json_each gives a name to a value. Trimming all else finds the last match.
    json_each(json_array(CASE WHEN oldest THEN instr(places, source)
      ELSE length(rtrim(places, replace(places, source, ''))) END)) unit,
    json_each(json_array(CASE WHEN kind = 'return' AND (cancel_first OR unit.value = 0)
      THEN instr(queue, source) ELSE 0 END)) cancel),
ends AS (SELECT v, item, max(step), places, queue FROM replay GROUP BY v, item),
totals AS MATERIALIZED (
  SELECT period_end, upto, item, length(queue) / 2 AS back_orders,
    coalesce(sum(cost * (unicode(substr(places, age, 1)) > 1000)), 0) AS issued,
    coalesce(sum(cost * (unicode(substr(places, age, 1)) < 1000)), 0) AS stock
  FROM ends JOIN views USING (v) LEFT JOIN costs USING (v, item) GROUP BY v, item)
SELECT now.period_end, now.item, now.issued - opening.issued AS cost_of_sales,
  opening.issued - lag(now.issued, 1, 0) OVER (PARTITION BY now.item ORDER BY now.period_end)
    AS restatement,
  now.stock, now.back_orders
FROM totals now JOIN totals opening
  ON opening.period_end = now.period_end AND opening.item = now.item AND opening.upto < now.upto
ORDER BY now.period_end, now.item;
