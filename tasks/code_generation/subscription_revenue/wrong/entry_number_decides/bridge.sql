-- `seen` is the close from which history is viewed, and `month` the month looked at.
WITH RECURSIVE
ranked AS (
  SELECT v.month AS seen, m.month, t.customer,
    CASE WHEN m.month > t.last_month THEN 0
      ELSE (2 * t.cents + t.months_per_bill) / (2 * t.months_per_bill) END AS amount,
    row_number() OVER (
      PARTITION BY v.month, m.month, t.line ORDER BY t.entry DESC
    ) AS place
  FROM months v
  JOIN months m ON m.month <= v.month
  JOIN terms t ON t.booked <= v.month AND t.first_month <= m.month
    AND m.month <= coalesce(t.last_month, m.month)
),
listed AS MATERIALIZED (
  SELECT seen, month, customer, sum(amount) AS amount
  FROM ranked WHERE place = 1 GROUP BY 1, 2, 3 HAVING sum(amount) > 0
),
-- `used` holds "<coupon>" once for each use before this row's month.
walk (seen, customer, month, amount, coupon, used) AS (
  SELECT month, customer, 0, NULL, NULL, '' FROM months, customers
  UNION ALL
  SELECT w.seen, w.customer, w.month + 1, l.amount,
    (SELECT k.coupon FROM coupons k
      WHERE l.amount > 0 AND k.customer = w.customer AND k.booked <= w.seen
        AND k.first_month <= w.month + 1
        AND k.uses > (k.coupon IS w.coupon)
          + (length(w.used) - length(replace(w.used, '<' || k.coupon || '>', '')))
          / (length(k.coupon) + 2)
      ORDER BY k.percent DESC, k.coupon LIMIT 1),
    w.used || coalesce('<' || w.coupon || '>', '')
  FROM walk w
  LEFT JOIN listed l ON l.seen = w.seen AND l.customer = w.customer AND l.month = w.month + 1
  WHERE w.month < w.seen
),
billed AS MATERIALIZED (
  SELECT w.seen, w.customer, w.month, w.amount,
    w.amount - w.amount * coalesce(k.percent, 0) / 100 AS net,
    max(CASE WHEN w.amount > 0 THEN w.month END) OVER (
      PARTITION BY w.seen, w.customer ORDER BY w.month
    ) AS latest
  FROM walk w LEFT JOIN coupons k USING (coupon)
),
mrr AS MATERIALIZED (
  SELECT b.seen, b.customer, b.month, coalesce(p.net, 0) AS cents
  FROM billed b
  LEFT JOIN billed p ON p.seen = b.seen AND p.customer = b.customer AND p.month = b.latest
    AND b.month - b.latest <= 1
),
rate AS MATERIALIZED (
  SELECT m.month, c.customer,
    (SELECT per_mille FROM rates r WHERE r.currency = c.currency AND r.month <= m.month
      ORDER BY r.month DESC LIMIT 1) AS per_mille
  FROM months m, customers c
),
climb (seen, customer, head, depth) AS (
  SELECT month, customer, customer, 0 FROM months, customers
  UNION ALL
  SELECT c.seen, c.customer, g.parent, c.depth + 1
  FROM climb c JOIN mergers g ON g.customer = c.head AND g.month <= c.seen
),
heads AS MATERIALIZED (SELECT seen, customer, head, max(depth) FROM climb GROUP BY 1, 2),
history AS MATERIALIZED (
  SELECT x.seen, h.head, x.month, sum((x.cents * r.per_mille + 500) / 1000) AS worth
  FROM mrr x
  JOIN heads h ON h.seen = x.seen AND h.customer = x.customer
  JOIN rate r ON r.month = x.seen AND r.customer = x.customer
  GROUP BY 1, 2, 3
),
runs AS (
  SELECT *, max(CASE WHEN worth = 0 AND month < seen THEN month END) OVER (
    PARTITION BY seen, head
  ) AS last_zero
  FROM history
),
accounts AS (
  SELECT seen,
    max(worth * (month = seen - 1)) AS was,
    max(worth * (month = seen)) AS now,
    max(worth * (month > last_zero AND month < seen)) AS peak,
    max(worth > 0 AND month < seen AND month >= seen - 3) AS known,
    min(CASE WHEN month > seen - 3 THEN worth END) AS seasoned
  FROM runs GROUP BY seen, head
),
moves AS (
  SELECT seen, sum(was) AS was, sum(now) AS closing, sum(seasoned) AS seasoned,
    sum(now * (was = 0 AND NOT known)) AS new,
    sum(now * (was = 0 AND known)) AS reactivation,
    sum((was > 0) * max(0, min(now, peak) - was)) AS recovery,
    sum((was > 0) * max(0, now - peak)) AS expansion,
    sum((now > 0) * min(0, now - was)) AS contraction,
    sum((now = 0) * -was) AS churn,
    coalesce(lag(sum(now)) OVER (ORDER BY seen), 0) AS opening
  FROM accounts GROUP BY seen
),
revised AS (
  SELECT x.seen, sum((x.cents * r.per_mille + 500) / 1000) AS worth
  FROM mrr x JOIN rate r ON r.month = x.month AND r.customer = x.customer
  WHERE x.month = x.seen - 1 GROUP BY 1
)
SELECT seen AS month, opening, coalesce(worth, 0) - opening AS restated,
  was - coalesce(worth, 0) AS fx, new, reactivation, recovery, expansion, contraction, churn,
  closing, seasoned
FROM moves LEFT JOIN revised USING (seen)
ORDER BY seen;
