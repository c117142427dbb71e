"""Where tablets can reach this computer. Nothing is contacted to find out."""

import re
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0")
NO_NETWORK = {LOOPBACK: "loopback"}
# These match Unix's names for interfaces, and Windows' names and descriptions of drivers.
_OUT_OF_REACH = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|cni|vmnet|vmenet|vboxnet|vnic)"
    r"|^(u?tun|tap|wg|ppp|ipsec|gpd|cscotun|zt|feth|nordlynx|proton)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|pangp|globalprotect"
    r"|fortinet|juniper|sonicwall|check point|zscaler|cloudflare|wan miniport|bluetooth"
    r"|(?<!wi-fi direct )virtual|loopback",
    re.IGNORECASE | re.MULTILINE,
)
_OWN_HOTSPOT = re.compile(r"^bridge|wi-fi direct", re.IGNORECASE | re.MULTILINE)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE | re.MULTILINE)


def own_addresses() -> dict[str, str]:
    """Each IPv4 address with the name of its network, the likeliest for a classroom first."""
    found = [
        (_unlikeliness(ip.ip, ip.network_prefix, f"{ip.nice_name}\n{adapter.nice_name}"), ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    ]
    # On Windows, it is the address that has the name which people know, such as "Wi-Fi".
    return {str(ip.ip): ip.nice_name for _rank, ip in sorted(found, key=lambda pair: pair[0])}


def _unlikeliness(address: str, prefix: int, names: str) -> tuple[bool, ...]:
    parsed = ip_address(address)
    is_tunnel = prefix >= 30  # Whatever it is called, such a network has no room for a tablet.
    return (
        parsed.is_link_local,
        is_tunnel or bool(_OUT_OF_REACH.search(names)),
        bool(_OWN_HOTSPOT.search(names)),  # It can keep its address while it is off.
        not _WIRELESS.search(names),
        not parsed.is_private,
    )


def reachable_at(host: str) -> dict[str, str]:
    """For a server that listens on `host`."""
    return (own_addresses() or NO_NETWORK) if host in EVERYWHERE else {host: ""}


def web_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
