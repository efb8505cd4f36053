"""The job of `sheaf count --tokenized` in DuckDB: ordered pairs within 6 tokens, with MI, on disk.

  duckdb_count.py DATABASE FILE...    counts the files into a new database
  duckdb_count.py DATABASE            prints its numbers of pairs and of observations

Words become an ENUM, so that pairs are grouped as two integers.
"""

import sys

import duckdb

WINDOW = 6


def count(database: duckdb.DuckDBPyConnection, files: list[str]) -> None:
    database.execute("SET preserve_insertion_order = false")
    database.execute(
        """CREATE TEMP TABLE sentences AS SELECT split(column0, ' ') AS words
        FROM read_csv(?, columns = {'column0': 'VARCHAR'}, sep = '\t', quote = '', escape = '',
                      header = false, auto_detect = false)""",
        [files],
    )
    database.execute("CREATE TYPE word AS ENUM (SELECT DISTINCT unnest(words) FROM sentences)")
    # Lists that are unnested together go side by side, and the shorter ones end in NULL.
    gaps = range(1, WINDOW + 1)
    shifted = ", ".join(f"unnest(ids[{gap + 1}:]) AS after{gap}" for gap in gaps)
    partners = ", ".join(f"after{gap}" for gap in gaps)
    database.execute(
        f"""CREATE TABLE pairs AS
        WITH coded AS MATERIALIZED (SELECT words::word[] AS ids FROM sentences),
        windows AS (SELECT unnest(ids) AS first, {shifted} FROM coded),
        seen AS (SELECT first, unnest([{partners}]) AS second FROM windows),
        counted AS MATERIALIZED (
            SELECT first, second, count(*)::DOUBLE AS count FROM seen
            WHERE second IS NOT NULL GROUP BY first, second),
        firsts AS (SELECT first, sum(count) AS row_sum FROM counted GROUP BY first),
        seconds AS (SELECT second, sum(count) AS column_sum FROM counted GROUP BY second)
        SELECT first, second, count,
               log2(count * (SELECT sum(row_sum) FROM firsts) / (row_sum * column_sum)) AS mi
        FROM counted NATURAL JOIN firsts NATURAL JOIN seconds"""
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with duckdb.connect(sys.argv[1]) as database:
        database.execute("SET enable_progress_bar = false")
        if len(sys.argv) > 2:
            count(database, sys.argv[2:])
        else:
            print(*database.execute("SELECT count(*), sum(count) FROM pairs").fetchall()[0])


main()
