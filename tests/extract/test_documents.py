import codecs

import pytest

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.limits import JSON_DEPTH, MARKUP_DEPTH
from jobmonitor.extract import documents
from jobmonitor.extract.documents import decode, parse_html, parse_json, parse_xml

TEXT = "Ingénieur – 45 €"
LOGIN = b"<!DOCTYPE html><html><head><title>Sign in</title></head><body></body></html>"


def page(body):
    return parse_html(body, None, "https://acme.example/")


def refusal(parse, body):
    with pytest.raises(Unreadable) as caught:
        parse(body)
    return caught.value


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (TEXT.encode(), None),
        (TEXT.encode("cp1252"), None),
        (TEXT.encode("cp1252"), "text/html; charset=ISO-8859-1"),
        (TEXT.encode("cp1250"), 'text/html; Charset="windows-1250"'),
        (codecs.BOM_UTF8 + TEXT.encode(), "text/html; charset=latin1"),
        (TEXT.encode("utf-16"), None),
        (b"\0" + TEXT.encode(), "text/html; charset=nonsense"),
        (TEXT.encode(), "text/html; charset=punycode"),
    ],
)
def test_text_is_right_in_any_encoding(body, content_type):
    assert decode(body, content_type) == TEXT


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        ("<meta charset=shift_jis>", "cp932"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=euc-jp">', "euc-jp"),
        ('<?xml version="1.0" encoding="EUC-JP"?>', "euc-jp"),
        ("<!-- <meta charset=latin1> -->", "utf-8"),
        ("<meta charset=utf-16>", "utf-8"),
    ],
)
def test_a_page_may_declare_its_encoding(head, codec):
    assert page(f"{head}<p>求人</p>".encode(codec)).css("p::text").get() == "求人"


def test_a_wrong_header_is_believed_as_a_browser_believes_it():
    assert decode("é!".encode("cp1252"), "text/html; charset=utf-8") == "\ufffd!"
    assert decode("é".encode(), "text/html; charset=us-ascii") == "Ã©"


def test_one_stray_byte_does_not_spoil_declared_utf8():
    assert decode("é".encode() + b"\xff", "text/html; charset=utf-8") == "é\ufffd"


@pytest.mark.parametrize(
    ("body", "value"),
    [
        (codecs.BOM_UTF8 + b'["a"]', "a"),
        (b'["caf\xe9"]', "café"),
        ('["é"]'.encode("utf-16"), "é"),
        (rb'["a\ud83d \ud83d\ude00 \\ud83d"]', "a 😀 \\ud83d"),
        (b'["a\0b\nc"]', "ab\nc"),
    ],
)
def test_json_slips_are_forgiven(body, value):
    assert parse_json(body) == [value]


@pytest.mark.parametrize("parse", [parse_json, parse_xml, page])
@pytest.mark.parametrize("body", [b"", b" \r\n", codecs.BOM_UTF8, b"\0\0"])
def test_an_empty_body_is_refused(parse, body):
    assert refusal(parse, body).code == "empty_body"


@pytest.mark.parametrize(
    ("parse", "body", "detail"),
    [
        (parse_json, LOGIN, 'an HTML page titled "Sign in"'),
        (parse_json, b'{"jobs": [{"id": 1}', "cut short"),
        (parse_json, b'{"jobs": []} x', "malformed"),
        (parse_json, b"Bad \x1bgateway", '"Bad gateway"'),
        (parse_xml, LOGIN, "an HTML page"),
        (parse_xml, b'<?xml version="1.0"?><html><body/></html>', "an HTML page"),
        (parse_xml, b"<jobs><job/>", "cut short"),
        (parse_xml, b"<jobs>" + b"<job/>" * 30_000, "cut short"),
        (parse_xml, b"<jobs>R&D</jobs>", "malformed"),
        (parse_xml, b'{"jobs": []}', "not XML"),
    ],
    ids=lambda value: getattr(value, "__name__", None) or str(value)[:30],
)
def test_the_wrong_format_is_named(parse, body, detail):
    error = refusal(parse, body)
    assert error.code == "bad_format"
    assert detail in error.detail


@pytest.mark.parametrize(
    ("parse", "nest", "limit"),
    [
        (parse_json, lambda n: b"[" * n + b"1" + b"]" * n, JSON_DEPTH),
        (parse_json, lambda n: b'{"a":' * n + b"1" + b"}" * n, JSON_DEPTH),
        (parse_json, lambda n: b"[" * n + b'"\n"' + b"]" * n, JSON_DEPTH),
        (parse_xml, lambda n: b"<a>" * n + b"</a>" * n, MARKUP_DEPTH),
        (page, lambda n: b"<html><body>" + b"<div>" * (n - 2), MARKUP_DEPTH),
    ],
)
def test_nesting_is_read_up_to_the_limit_and_refused_beyond(parse, nest, limit):
    assert parse(nest(limit)) is not None
    for depth in (limit + 1, 3_000, 50_000):
        assert refusal(parse, nest(depth)).code == "limit_exceeded"


@pytest.mark.parametrize("parse", [parse_xml, page])
def test_floods_of_tags_and_attributes_are_refused(parse):
    attributes = " ".join(f'a{n}="1"' for n in range(20_000))
    assert "attributes" in refusal(parse, f"<a {attributes}/>".encode()).detail
    assert "tags" in refusal(parse, b"<a/>" * (documents.MARKUP_TAGS + 1)).detail


def test_a_flood_of_json_values_is_refused():
    assert "values" in refusal(parse_json, b"[" + b"[]," * documents.JSON_VALUES + b"1]").detail


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_xml_entities_are_refused(codec, tmp_path):
    for entity in ('"lol"', f'SYSTEM "{(tmp_path / "file").as_uri()}"'):
        body = f"<?xml version='1.0'?><!-- c --><!DOCTYPE a [<!ENTITY e {entity}>]><a>&e;</a>"
        assert refusal(parse_xml, body.encode(codec)).code == "limit_exceeded"


def test_xml_may_talk_about_entities_and_name_a_dtd(tmp_path):
    assert parse_xml(b"<a><![CDATA[<!ENTITY x>]]></a>").text == "<!ENTITY x>"
    dtd = tmp_path / "a.dtd"
    dtd.write_text('<!ENTITY e "loaded">')
    root = parse_xml(f'<!DOCTYPE a SYSTEM "{dtd.as_uri()}"><a>&e;</a>'.encode())
    assert "loaded" not in "".join(root.itertext())


def test_xml_in_another_encoding_with_stray_controls():
    body = b'\n<?xml version="1.0" encoding="ISO-8859-1"?><a>caf\xe9\0\x0b</a>'
    assert parse_xml(body).text == "café"


@pytest.mark.parametrize("stray", ["</html>", "</body>", "</BODY ></html>"])
def test_rows_after_a_stray_end_tag_stay_in_their_list(stray):
    found = page(f"<html><body><ul><li>a</li>{stray}<li>b</li></ul>".encode())
    assert found.css("ul li::text").getall() == ["a", "b"]


def test_a_page_is_html_whatever_it_looks_like():
    found = parse_html(b'{"jobs": []}', "application/json", "https://acme.example/")
    assert found.type == "html"
    assert found.css("li") == []
