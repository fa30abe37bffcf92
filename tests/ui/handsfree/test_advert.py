"""Real multicast DNS, kept to the loopback interface."""

from contextlib import closing

import pytest
from zeroconf import AddressResolver, Zeroconf

from assistant.ui.handsfree import advert
from tests.support.virtual_audio import wait_until

LOOPBACK = "127.0.0.1"


@pytest.mark.slow
def test_the_name_leads_to_the_table():
    with closing(advert.Advert()) as shown, Zeroconf(interfaces=[LOOPBACK]) as phone:
        assert shown.show([LOOPBACK], 8642)
        resolver = AddressResolver("arbitre.local.")
        assert resolver.request(phone, 30_000)
        assert resolver.parsed_addresses() == [LOOPBACK]
        service = phone.get_service_info("_http._tcp.local.", "Arbitre._http._tcp.local.", 30_000)
        assert (service.port, service.properties) == (8642, {})


@pytest.mark.slow
def test_a_network_that_refuses_it_at_first_is_tried_again(monkeypatch):
    def refuse(**_):
        raise OSError("No such device")

    monkeypatch.setattr(advert, "Zeroconf", refuse)
    monkeypatch.setattr(advert, "_RETRY_SECONDS", 0.05)
    with closing(advert.Advert()) as shown:
        assert not shown.show([LOOPBACK], 8642)
        monkeypatch.setattr(advert, "Zeroconf", Zeroconf)
        wait_until(lambda: shown.show([LOOPBACK], 8642))
