"""Where tablets can reach this computer. Nothing is contacted to find out."""

from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "tailscale", "wg")


def own_addresses() -> dict[str, str]:
    """Each IPv4 address with the name of its interface, the likeliest for a classroom first."""
    found = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    }

    def unlikeliness(address: str) -> tuple[bool, bool, bool]:
        name, parsed = found[address].lower(), ip_address(address)
        is_virtual = name.startswith(_VIRTUAL) or "virtual" in name
        return parsed.is_link_local, is_virtual, not parsed.is_private

    return {address: found[address] for address in sorted(found, key=unlikeliness)}


def reachable_at(host: str) -> dict[str, str]:
    """For a server that listens on `host`."""
    return (own_addresses() or {LOOPBACK: ""}) if host in EVERYWHERE else {host: ""}


def web_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
