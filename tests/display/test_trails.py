import base64

from bs4 import BeautifulSoup

from gmkit.display.scenes import scene_drawing
from tests.display.drawings import every_key


def test_a_trail_shows_itself_with_only_what_an_untrusted_notebook_keeps():
    trail = every_key()
    page = BeautifulSoup(trail._repr_html_(), "html.parser")
    assert [tag.name for tag in page.find_all()] == ["div", "img"]
    kind, _, content = page.img["src"].partition(",")
    assert kind == "data:image/svg+xml;base64"
    assert base64.b64decode(content).decode() == scene_drawing(trail).svg
