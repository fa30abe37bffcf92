import ssl
import stat
from datetime import UTC, datetime, timedelta

from cryptography import x509

from assistant.ui.web.certificate import certificate_for


def test_it_is_private_and_is_what_apple_asks_for():
    path = certificate_for(["192.168.1.20"])
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    made = x509.load_pem_x509_certificate(path.read_bytes())
    names, usages = (
        made.extensions.get_extension_for_class(kind).value
        for kind in (x509.SubjectAlternativeName, x509.ExtendedKeyUsage)
    )
    assert [str(name.value) for name in names] == ["192.168.1.20"]
    assert list(usages) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert (made.not_valid_after_utc - made.not_valid_before_utc).days <= 825


def test_it_is_kept_until_the_address_changes_it_expires_or_it_is_damaged():
    first = certificate_for(["192.168.1.20", "10.0.0.2"]).read_bytes()
    assert certificate_for(["10.0.0.2"]).read_bytes() == first
    moved = certificate_for(["10.0.0.3"]).read_bytes()
    path = certificate_for(["10.0.0.3"], datetime.now(UTC) + timedelta(days=799))
    assert len({first, moved, path.read_bytes()}) == 3
    path.write_bytes(moved[100:])
    path.chmod(0o644)
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_for(["10.0.0.3"]))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
