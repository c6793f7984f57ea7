import asyncio

from tacek_service.commands.execution import open_store
from tacek_service.store import webhook_leases
from tacek_service.store.database import Database
from tests.client import admin_of, ok
from tests.receiver import DELIVERING, HANG
from tests.service import Service
from tests.waiting import wait_until
from tests.webhooks.hook import Hook


async def backlog(url):
    async with open_store(Database(url)) as store, store.database.connection() as connection:
        return await webhook_leases.backlog(connection)


def test_the_back_off_survives_a_restart_and_leases_are_handed_back(http, database_url, receive):
    failing, hanging = receive(503), receive(HANG)
    with Service(database_url, env=DELIVERING | {"TACEK_WEBHOOK_RETRY_SECONDS": "3600"}) as service:
        club = admin_of(http, service).found()
        waiting, interrupted = Hook(club, failing, after=0), Hook(club, hanging, after=0)
        retry_at = wait_until(lambda: waiting.read()["retry_at"])
        hanging.wait_for(1)
        service.restart()
        interrupted.catch_up()
        assert (waiting.read()["retry_at"], len(failing.received)) == (retry_at, 1)
        behind = asyncio.run(backlog(database_url))
        assert (behind.events, behind.failing_webhooks) == (1, 1)
        waiting.change(enabled=True)
        waiting.catch_up()
        assert asyncio.run(backlog(database_url)) == webhook_leases.Backlog(0, 0, 0)


def test_a_killed_workers_message_is_sent_again(http, database_url, receive):
    receiver = receive(HANG)
    with Service(database_url, env=DELIVERING | {"TACEK_WEBHOOK_TIMEOUT_SECONDS": "1"}) as service:
        hook = Hook(admin_of(http, service).found(), receiver, after=0)
        receiver.wait_for(1)
        service.kill()
        service.start()
        hook.catch_up()
    assert receiver.received[0].id == receiver.received[1].id


def test_an_instance_with_delivery_off_sends_nothing(http, database_url, receive):
    receiver = receive()
    with Service(database_url, env={"TACEK_WEBHOOK_ALLOW": "127.0.0.1/32"}) as quiet:
        hook = Hook(admin_of(http, quiet).found(), receiver, after=0)
        ping = ok(hook.club.post(f"{hook.path}/ping"), 202)
        quiet.restart()
        assert (hook.log(), receiver.received) == ([], [])
        with Service(database_url, env=DELIVERING):
            hook.catch_up()
        assert [one.id for one in receiver.received] == [ping["message"], hook.log()[1]["message"]]
