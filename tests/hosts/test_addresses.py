"""Which of a computer's addresses is offered to the tablets."""

import ifaddr
import pytest
from ifaddr import IP, Adapter

from dos_edu.hosts.addresses import NO_NETWORK, reachable_at

ROOM = "10.20.3.7"


def adapter(name, address, prefix=24, driver=None):
    """On Windows, ifaddr names an adapter by its driver, and only its address as people do."""
    return Adapter(
        name, driver or name, [IP(address, prefix, name), IP(("fe80::1", 0, 1), 64, name)]
    )


@pytest.fixture
def addresses(monkeypatch):
    def addresses(*adapters):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter("lo", "127.0.0.1"), *adapters])
        return reachable_at("")

    return addresses


OTHERS = [
    adapter("utun4", "192.168.9.2"),
    adapter("tun0", "192.168.9.2"),
    adapter("wg0", "192.168.9.2"),
    adapter("office", "192.168.9.2", 32),
    adapter("docker0", "172.17.0.1", 16),
    adapter("bridge100", "192.168.2.1"),
    adapter("en5", "169.254.3.3", 16),
    adapter("Ethernet 2", "192.168.9.2", driver="Cisco AnyConnect Secure Mobility Client Miniport"),
    adapter("Ethernet 3", "192.168.9.2", driver="TAP-Windows Adapter V9"),
    adapter("Ethernet 4", "192.168.56.1", driver="VirtualBox Host-Only Ethernet Adapter"),
    adapter("vEthernet (WSL)", "172.20.0.1", driver="Hyper-V Virtual Ethernet Adapter"),
    adapter("LAN* 2", "192.168.137.1", driver="Microsoft Wi-Fi Direct Virtual Adapter #2"),
]
CLASSROOMS = [
    adapter("en0", ROOM),
    adapter("wlp2s0", ROOM),
    adapter("Wi-Fi", ROOM, driver="Intel(R) Wi-Fi 6 AX201 160MHz"),
    adapter("イーサネット", ROOM, driver="Realtek PCIe GbE Family Controller"),
]


@pytest.mark.parametrize("room", CLASSROOMS, ids=lambda each: each.name)
def test_the_classroom_comes_first_by_its_usual_name_and_the_others_can_be_chosen(addresses, room):
    for other in OTHERS:
        found = addresses(other, room)
        assert list(found.items()) == [(ROOM, room.name), (other.ips[0].ip, other.name)]


def test_with_no_network_or_a_given_host_there_is_one_address(addresses):
    assert (addresses(), reachable_at("127.0.0.2")) == (NO_NETWORK, {"127.0.0.2": ""})
