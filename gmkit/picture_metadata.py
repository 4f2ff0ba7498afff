"""Taking out of a picture all that is not the picture, such as its file's name or its title.

Only the parts that a browser draws with are copied, so no pixel is encoded again and an animation
stays whole. Of a camera's data, only which way is up is kept.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from functools import lru_cache
from xml.dom import minidom
from xml.parsers.expat import ExpatError

from gmkit.errors import warn

_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_PARTS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT acTL fcTL fdAT".split()
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xff\xd0-\xd8]")
_JPEG_COLORS = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_GIF_LOOPS = (b"\x0bNETSCAPE2.0", b"\x0bANIMEXTS1.0")
_WEBP_PARTS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_EXIF, _ORIENTATION = b"Exif\0\0", 0x0112
_DRAWN = (None, "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml")
_ABOUT = re.compile(r"title|desc|metadata|script|content|alt|aria-.*|data-.*|xlink:title")
_INLINE = re.compile(r"data:(image/[\w.+-]+);base64,(.*)", re.DOTALL)


@lru_cache(maxsize=64)
def stripped(uri: str) -> str | None:
    """A picture's data URI without its metadata, or None if that cannot be taken out."""
    try:
        return _stripped(uri)
    except (ValueError, IndexError, struct.error, ExpatError, RecursionError):
        warn(
            "A picture is left out of what the players see, because it is damaged or is not the "
            "kind of file that its name says. Save it again as a PNG or a JPEG."
        )
        return None


def _stripped(uri: str) -> str:
    if not (match := _INLINE.fullmatch(uri)):
        raise ValueError(uri[:40])
    kind, content = match[1], base64.b64decode(match[2])
    # A browser goes by a file's first bytes, whatever its name says.
    if kind == "image/svg+xml":
        content = _svg(content)
    elif content.startswith(_PNG):
        content = b"".join(_png(content))
    elif content.startswith(b"\xff\xd8"):
        content = b"".join(_jpeg(content))
    elif content.startswith(b"GIF8"):
        content = b"".join(_gif(content))
    elif content[8:12] == b"WEBP":
        content = _webp(content)
    elif content[4:8] == b"ftyp" or content[:4] in (b"II*\0", b"MM\0*") or b"<svg" in content:
        raise ValueError("AVIF, HEIC, TIFF or SVG under another name")
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _upright(exif: bytes) -> bytes:
    """EXIF that holds only the orientation. It is empty if the picture needs no turning."""
    tiff = exif.removeprefix(_EXIF)
    order = "little" if tiff.startswith(b"II") else "big"

    def number(at: int, size: int = 2) -> int:
        return int.from_bytes(tiff[at : at + size], order)  # type: ignore[arg-type]

    first = number(4, 4)
    for at in range(first + 2, first + 2 + 12 * number(first), 12):
        if number(at) == _ORIENTATION and 2 <= (turn := number(at + 8)) <= 8:
            return b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, _ORIENTATION, 3, 1, turn, 0, 0)
    return b""


def _png(content: bytes) -> Iterator[bytes]:
    yield _PNG
    at, kind = len(_PNG), b""
    while at + 8 <= len(content) and kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", content, at)
        if kind in _PNG_PARTS:
            yield content[at : at + size + 12]
        elif kind == b"eXIf" and (exif := _upright(content[at + 8 : at + 8 + size])):
            yield struct.pack(">I", len(exif)) + kind + exif
            yield struct.pack(">I", zlib.crc32(kind + exif))
        at += size + 12


def _jpeg(content: bytes) -> Iterator[bytes]:
    def segment(marker: int, body: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body

    yield content[:2]
    at, scanning = 2, False
    while found := _JPEG_MARKER.search(content, at):
        if scanning:
            yield content[at : found.start()]
        if (marker := found[0][1]) == 0xD9:
            yield found[0]  # A phone puts more pictures after the end, with their own metadata.
            return
        at = found.end() + struct.unpack_from(">H", content, found.end())[0]
        body, scanning = content[found.end() + 2 : at], marker == 0xDA
        if marker < 0xE0 or (marker in _JPEG_COLORS and body.startswith(_JPEG_COLORS[marker])):
            yield segment(marker, body)
        elif marker == 0xE0 and body.startswith(b"JFIF\0"):
            yield segment(marker, body[:12] + b"\0\0")  # With no thumbnail.
        elif marker == 0xE1 and body.startswith(_EXIF) and (exif := _upright(body)):
            yield segment(marker, _EXIF + exif)
    if scanning:
        yield content[at:]


def _gif(content: bytes) -> Iterator[bytes]:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette(content[10])
    yield content[:at]
    while content[at : at + 1] in (b",", b"!"):
        start, is_frame = at, content[at] == ord(",")
        at += 11 + palette(content[at + 9]) if is_frame else 2
        while content[at]:
            at += content[at] + 1
        at += 1
        if is_frame or content[start + 1] == 0xF9 or content.startswith(_GIF_LOOPS, start + 2):
            yield content[start:at]
    yield b";"


def _webp(content: bytes) -> bytes:
    at, parts, flags = 12, [], 0
    while at + 8 <= len(content):
        kind, size = struct.unpack_from("<4sI", content, at)
        part = content[at : (at := at + 8 + size + size % 2)]
        if kind in _WEBP_PARTS:
            parts.append(part)
        elif kind == b"EXIF" and (exif := _upright(part[8:])):
            parts.append(struct.pack("<4sI", kind, len(exif)) + exif)
            flags = 0x08
    body = bytearray(b"WEBP" + b"".join(parts))
    if body[4:8] == b"VP8X":
        body[12] = body[12] & ~0x0C | flags  # Whether there is EXIF, and XMP.
    return b"RIFF" + struct.pack("<I", len(body)) + body


def _svg(content: bytes) -> bytes:
    root = minidom.parseString(content).documentElement
    if root is None:
        raise ValueError("no drawing")
    # An id is often a layer's name, so only those stay that something refers to.
    used = re.findall(r"#([^\s\"'),;{}<>]+)|([\w-]+)\.(?:begin|end)\b", root.toxml())
    _tidy(
        root, {word for pair in used for each in pair for word in (each, *re.split("[.:]", each))}
    )
    return root.toxml().encode()


def _tidy(element: minidom.Element, used: set[str]) -> None:
    for (name, value), ((space, local), _) in zip(
        element.attributes.items(), element.attributes.itemsNS(), strict=True
    ):
        is_foreign = space is not None and not space.startswith("http://www.w3.org/")
        is_link = local in ("href", "src", "base") and not value.startswith(("#", "data:"))
        if is_foreign or is_link or _ABOUT.fullmatch(name) or (name == "id" and value not in used):
            element.removeAttribute(name)
        elif local in ("href", "src") and _INLINE.fullmatch(value):
            element.setAttribute(name, _stripped(value))
    for child in list(element.childNodes):
        if isinstance(child, minidom.Element):
            if child.namespaceURI in _DRAWN and not _ABOUT.fullmatch(child.localName or ""):
                _tidy(child, used)
                continue
        elif isinstance(child, minidom.Text):
            if element.localName == "style":
                child.data = re.sub(r"(?s)/\*.*?\*/", "", child.data)
            continue
        element.removeChild(child)
