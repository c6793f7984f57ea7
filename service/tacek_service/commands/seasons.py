"""Defining seasons."""

from datetime import date
from uuid import UUID

from tacek_domain.season import SeasonRemoved, define
from tacek_domain.stream import Decision
from tacek_service.projections import seasons
from tacek_service.store import texts
from tacek_service.store.session import Writing


async def add(tx: Writing, season: UUID, name: str, first_day: date, last_day: date) -> UUID:
    await tx.claim(season)
    await tx.append(Decision.beginning(season, define(first_day, last_day)))
    await texts.put(tx, season, name)
    return season


async def amend(
    tx: Writing, season: UUID, name: str | None, first_day: date | None, last_day: date | None
) -> UUID:
    state = await seasons.get(tx, season)
    days = define(first_day or state.first_day, last_day or state.last_day)
    await tx.append(Decision(state).record(days))
    if name is not None:
        await texts.put(tx, season, name)
    return season


async def remove(tx: Writing, season: UUID) -> UUID:
    await tx.append(Decision(await seasons.get(tx, season)).record(SeasonRemoved()))
    await texts.blank(tx, season)
    return season
