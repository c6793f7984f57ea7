"""What an operator can set, read from the environment."""

import os
from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from platformdirs import user_data_path


class SetupError(Exception):
    """Something that the operator must put right. The message is one sentence that says what."""


class Settings(Struct, frozen=True, kw_only=True):
    """Each field is read from the variable TACEK_<FIELD>."""

    database_url: str | None = None
    data_dir: str | None = None
    admin_token: str | None = None
    pool_size: Annotated[int, Meta(ge=2, le=1000)] = 10
    # Requests a minute for a token, and failed authentications for an address; 0 for no limit.
    rate_limit: Annotated[int, Meta(ge=0)] = 30_000
    # Separated by commas.
    cors_origins: str = ""
    heartbeat_seconds: Annotated[float, Meta(ge=0.1, le=3600)] = 15
    webhooks: Literal["on", "off"] = "on"
    # Networks that webhooks may reach though they are not public, separated by commas.
    webhook_allow: str = ""
    webhook_retry_seconds: Annotated[float, Meta(ge=0.001, le=3600)] = 5
    webhook_timeout_seconds: Annotated[float, Meta(ge=0.1, le=300)] = 15

    def __post_init__(self) -> None:
        try:
            _ = self.webhook_networks
        except ValueError as error:
            raise SetupError(f"TACEK_WEBHOOK_ALLOW must list networks: {error}.") from None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """Raises SetupError for a value that cannot be read. An empty variable counts as unset."""
        values = {}
        for field in msgspec.structs.fields(cls):
            variable = f"TACEK_{field.name.upper()}"
            if text := environment.get(variable):
                try:
                    values[field.name] = msgspec.convert(text, field.type, strict=False)
                except msgspec.ValidationError as error:
                    raise SetupError(f"{variable} cannot be {text!r}: {error}.") from None
        return cls(**values)

    @property
    def webhook_networks(self) -> list[IPv4Network | IPv6Network]:
        return [ip_network(one) for one in self.webhook_allow.replace(",", " ").split()]

    @property
    def data_path(self) -> Path:
        return (
            Path(self.data_dir).expanduser().absolute()
            if self.data_dir
            else user_data_path("tacek")
        )
