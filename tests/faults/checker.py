"""What must hold after any fault."""

from tests.postgres import query
from tests.upkeep.running import tacek


def findings(evening, database_url):
    """Sentences on all that is wrong after the evening. It reads the log, not a worker's cache."""
    found = []
    for scorer in evening.scorers:
        if scorer.failure:
            found.append(f"failed: {scorer.failure!r}")
        rows = query(
            database_url,
            """SELECT stream::text, count(*) FROM events
               WHERE club = %s AND sitting = %s AND stream <> sitting GROUP BY stream""",
            [scorer.club.id, scorer.sitting["id"]],
        )
        in_log = dict(rows)
        for hand in in_log.keys() | scorer.acknowledged.keys():
            stored, told = in_log.get(hand, 0), scorer.acknowledged.get(hand, 0)
            if stored != told:
                harm = "lost" if stored < told else "doubled"
                found.append(f"{harm}: hand {hand} has {stored} events, {told} were acknowledged")
    clubs = [word for club in evening.clubs for word in ("--club", club.id)]
    verified = tacek("verify", *clubs, TACEK_DATABASE_URL=database_url)
    if verified.returncode != 0:
        found.append(f"unsound: {verified.stderr}")
    return found
