import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gmkit.display.cards import card_html
from tests.display.drawings import every_key
from tests.display.test_cards import every_part

# Where each element is within its output, and how it is painted.
LOOKS = """output => [...output.querySelectorAll("*")].map(each => {
    const box = each.getBoundingClientRect(), corner = output.getBoundingClientRect();
    const {backgroundColor, border, opacity} = getComputedStyle(each);
    const place = box.width ? [box.x - corner.x, box.y - corner.y].map(Math.round) : [];
    return [each.tagName, ...place, Math.round(box.width), backgroundColor, border, opacity];
})"""


def test_cards_and_pictures_look_the_same_in_an_untrusted_notebook(lab):
    html = card_html(every_part("Words")) + every_key()._repr_html_()
    saved = new_output("display_data", {"text/html": html + "<style></style>"})
    cell = new_code_cell(f"from IPython.display import HTML\nHTML({html!r})", outputs=[saved])
    cell.metadata["jupyter"] = {"source_hidden": True}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), lab.folder / "cards.ipynb")
    lab.open("cards.ipynb")
    output = lab.cell(0).locator(".jp-RenderedHTML")
    drawn = "document.querySelector('.jp-RenderedHTML .gmkit-picture img')?.naturalWidth"
    lab.page.wait_for_function(drawn)
    assert output.locator("style").count() == 0, "The notebook was trusted."
    untrusted = output.evaluate(LOOKS)
    lab.run_all()
    lab.page.wait_for_function(drawn)
    assert output.evaluate(LOOKS) == untrusted
