"""The machine's own addresses and names, and sockets that listen on one address each."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from assistant.languages.messages import say, translated

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost")

_PORTS_TRIED = 50
_LAST_PORT = 65535
# Containers, virtual machines and tunnels: no phone in the room is on those networks.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v", "lxc")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp")


def home_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses on private networks, the likeliest first."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith((*_VIRTUAL, *_TUNNELS))
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    private = {ip for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)}
    return tuple(map(str, sorted(private, key=lambda ip: (ip.packed[0] != 192, ip))))


def own_names() -> tuple[str, ...]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return name, short, f"{short}.local"


def listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port))
    # Connections inherit it. Without it, a small message may wait 40 ms for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_on_loopback(port: int, insist: bool) -> socket.socket:
    """Unless told to `insist`, a port that is taken gives way to the next."""
    last = port if insist else min(port + _PORTS_TRIED, _LAST_PORT)
    while True:
        try:
            return listen(LOOPBACK, port)
        except OSError as error:
            if port == last:
                why = translated(str(error.strerror).partition(" (")[0])
                busy = error.errno == errno.EADDRINUSE
                raise say.error("web.port", port=port, reason=say("web.port_busy") if busy else why) from None
            port += 1


def listen_near(address: str, port: int) -> socket.socket:
    """On that port if it is free, and else on any."""
    try:
        return listen(address, port)
    except (OSError, OverflowError):
        return listen(address, 0)


def account_behind(client_port: int, server_port: int) -> int | None:
    """The user id of the program that made this local connection. Only Linux tells."""
    for table in ("tcp", "tcp6"):
        with suppress(OSError):
            for line in Path("/proc/net", table).read_text(encoding="ascii").splitlines():
                _, near, far, _, _, _, _, account, *_ = line.split()
                if near.endswith(f":{client_port:04X}") and far.endswith(f":{server_port:04X}"):
                    return int(account)
    return None
