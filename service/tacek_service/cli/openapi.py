"""`tacek openapi`."""

import click


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI document."""
    # The app is slow to import, and other commands have no use for it.
    from tacek_service.api.openapi import document_json  # noqa: PLC0415

    click.echo(document_json(), nl=False)
