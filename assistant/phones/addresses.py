"""Where on the home network the game is offered."""

import contextlib
import ipaddress
import re
import socket
from collections.abc import Iterable

import ifaddr

from assistant.dialogue import Problem

USUAL_PORT = 4040
_BEYOND_THE_HOME = ("192.0.2.1", 9)  # reserved for examples
# Of containers, virtual machines and tunnels, which no phone can reach.
_NOT_THE_HOME = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|tun|tap|wg|zt|tailscale|.*(virtual|vmware|vpn)", re.I)


def _routed_address() -> str | None:
    """That of the default route. Connecting a datagram socket only asks the routing table, and sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_HOME)
        return str(probe.getsockname()[0])
    return None


def home_address(adapters: Iterable[ifaddr.Adapter], routed: str | None) -> str:
    """A private IPv4 address of this computer: the routed one, or else one that begins with 192, as most do."""
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in adapters
        if not _NOT_THE_HOME.match(adapter.nice_name)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    private = [one for one in found if one.is_private and not (one.is_loopback or one.is_link_local)]
    if not private:
        raise Problem("phones.no_network")
    return str(min(private, key=lambda one: (str(one) != routed, one.packed[0] != 192)))


def listen(address: str, last_port: int | None) -> socket.socket:
    """`address` is what `--join` was given: nothing, an address, or one with a port."""
    host, colon, port = address.partition(":")
    try:
        ip = ipaddress.IPv4Address(
            host.replace("localhost", "127.0.0.1") or home_address(ifaddr.get_adapters(), _routed_address())
        )
        if ip.is_unspecified or ip.is_multicast:
            raise ValueError(ip)
        ports = [range(2**16).index(int(port))] if colon else [last_port or USUAL_PORT, 0]
    except ValueError:
        raise Problem("phones.bad_address") from None
    for one in ports:
        try:
            return socket.create_server((str(ip), one))
        except OSError:
            continue
    raise Problem("phones.cannot_listen", address=address or ip)
