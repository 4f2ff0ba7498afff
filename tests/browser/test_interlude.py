from playwright.sync_api import expect

SETUP = """
import gmkit as gm
party = [gm.Character("Ada", fortune=30), gm.Character("Bo", intelligence=3)]
adventure = gm.Adventure("A", party=party, assets=gm.Asset("Tern", flaws="Sticky airlock"))
game = gm.Campaign(adventure, "interlude.gmkit")
game.adjust("Ada", fortune=1)
"""


def test_an_interlude_is_played_from_opening_to_end_with_no_code(lab):
    lab.notebook("interlude", SETUP, 'game.screen("interlude")')
    panel = lab.panel()

    def press(name):
        panel.get_by_role("button", name=name).click()
        lab.settle()

    def turn_to(step):
        panel.get_by_label(step, exact=True).check()
        lab.settle()

    panel.get_by_label("Days").fill("3")
    press("Open")
    panel.get_by_label("Bo", exact=True).check()
    panel.get_by_label("Activity").select_option("Making or Fixing")
    panel.get_by_label("Flaw, or new asset").fill("Sticky airlock")
    panel.get_by_label("Test", exact=True).fill("Engineering 11")
    press("Declare")

    turn_to("By chat")
    expect(panel.get_by_role("group", name="Request")).to_contain_text("lasts 72 hours")
    assert panel.locator(".gm-copyable pre").evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    box = panel.get_by_label("Replies")
    box.fill("[7:42 PM] kit: Ada: working 2 days, recovering 16h\nBo: <i>napping</i>")
    press("Read replies")
    expect(panel).to_contain_text("No activity named '<i>napping</i>'")
    expect(box).to_have_value("Bo: <i>napping</i>")

    turn_to("Resolve")
    panel.get_by_label("Bo's dice").fill("456")
    press("Roll Bo")
    turn_to("End")
    expect(panel).to_contain_text("2 blocks × (10 + level 1) = 22")
    panel.get_by_role("button", name="End the interlude").dblclick()
    expect(panel).to_contain_text("72 hours, ended")

    assert lab.python("game.party.fortune.tolist(), game.assets.flaws['Tern']") == [[23, 15], ""]
    assert lab.python("game.journal.move.tolist().count('interlude.end')") == 1
    assert lab.errors == lab.outside == []
