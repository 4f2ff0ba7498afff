import gmkit as gm
from gmkit.aimten import Creature
from tests.panels import Hands
from tests.scenes import play


def test_a_test_shows_each_chance_and_its_failure_offers_fortune_and_then_stunts():
    game = play()
    hands = Hands(game.screen("dice")).fill("Ability or focus", "Searching").fill("TN", "15")
    assert "Ada 50%" in hands.text
    hands.fill("Dice by hand", "153").press("Roll").press("Spend 3 Fortune to pass")
    hands.fill("Where the cost varies", "5").press("Pay Dirt (3 SP)")
    assert list(game.journal.move) == ["test", "spend_fortune", "stunt"]
    assert game.party.fortune["Ada"] == 17


def test_a_panel_offers_rulings_on_a_roll_made_in_a_cell():
    game = play()
    hands = Hands(game.screen("dice"))
    game.test("Bo", "Might 11", dice=[1, 1, 1])
    hands.press("Rule it a success")
    assert "GM rules Bo's test a success" in game.journal.summary[2]


def test_a_half_typed_test_is_refused_in_words():
    game = play()
    hands = Hands(game.screen("dice")).fill("Ability or focus", "Serching").press("Roll")
    assert "Did you mean 'Searching'" in hands.refusal
    assert game.journal.empty


def test_opposed_and_advanced_tests_are_rolled_from_the_dice_panel():
    game = play()
    hands = Hands(game.screen("dice")).fill("Kind of roll", "Opposed")
    hands.fill("Dice by hand", "654").fill("Their dice", "123").press("Roll")
    assert "Ada wins, 15 to 6" in hands.text
    hands.fill("Kind of roll", "Advanced").fill("Name", "Door").press("Begin")
    hands.fill("Ada's dice", "654").press("Work")
    assert game.project("Door").progress == 4


def test_the_rollers_work_with_no_campaign():
    dice = Hands(gm.screen("dice")).fill("Ability", "2").fill("Dice by hand", "134").press("Roll")
    assert "Failure" in dice.text
    assert "Success" in dice.press("Spend 2 Fortune to pass").text
    dice.fill("Kind of roll", "Any dice").fill("Notation", "d20+30").fill("Dice by hand", "17")
    assert ">47<" in dice.press("Roll").text
    assert "9 damage" in Hands(gm.screen("hazards")).fill("Dice by hand", "234").press("Major").text
    npcs = Hands(gm.screen("npcs")).fill("Communication", "3").fill("Dice by hand", "444")
    assert "+2 to interactions" in npcs.press("Roll").text


def test_a_hazard_is_spotted_suffered_and_ended():
    game = play()
    hands = Hands(game.screen("hazards")).fill("Ada's dice", "654").press("Spot: Ada")
    hands.fill("Damage dice", "6").press("Expose everyone")
    assert list(game.party.conditions) == ["", "deafened"]
    assert "Exact odds" in hands.press("Show the odds").text
    hands.press("End it")
    assert list(game.party.conditions) == ["", ""]


def test_an_npc_is_met_and_won_over():
    game = play()
    hands = Hands(game.screen("npcs")).press("Meet").press("Work toward Open")
    hands.fill("Dice by hand", "654").fill("Their dice", "123").press("Try for a shift")
    assert "1 shift to go" in hands.text
    hands.press("Gift").fill("NPC", "Stranger").press("Set to Hostile")
    assert list(game.npcs.attitude) == ["Open", "Hostile"]
    hands.fill("Goal", "Stall him").fill("It takes", "2").press("Set the goal")
    hands.fill("Its test", "Performing 11").press("Begin")
    assert game.interaction("Stall him").grand_gesture().status == "under way"


def test_the_party_panel_deals_damage_and_sets_values_by_hand():
    game = play(churn=True)
    hands = Hands(game.screen("party")).fill("Damage", "13").fill("Wound dice", "6")
    hands.press("Damage Bo").press("Ada: −1 Fortune").press("Overcome")
    assert (list(game.party.fortune), game.party.conditions["Bo"]) == ([19, 0], "injured")
    hands.press("Bo: end injured").fill("Condition", "prone", within="Ada").press(
        "Add", within="Ada"
    )
    assert (list(game.party.conditions), game.churn) == (["prone", ""], 1)


def test_a_party_alone_has_the_tabs_on_which_to_improvise(ada):
    screen = Hands(gm.Campaign(gm.Adventure("Bare", party=ada)).screen()).screen
    assert {"Dice", "Hazards", "NPCs", "Party"} <= {tab.title for tab in screen.tabs}


def test_aim_ten_alone_has_only_the_tracker_and_the_journal():
    game = gm.Campaign(gm.Adventure("The ford", creatures=Creature("Ash")))
    assert repr(game.screen()) == "Screen(Turns, Journal)"


def test_a_refusal_stays_while_it_is_mended_and_goes_with_a_move_or_another_choice():
    game = play()
    hands = Hands(game.screen("dice")).fill("Ability or focus", "Serching").press("Roll")
    assert "Did you mean" in hands.fill("Ability or focus", "Serch").text
    game.note("Made in a cell")
    assert "Did you mean" not in hands.text
    assert hands.press("Roll").refusal
    assert not hands.fill("Kind of roll", "Any dice").refusal


def test_turning_to_another_hazard_shows_it_and_turning_back_shows_the_roll():
    hands = Hands(play().screen("hazards")).press("Expose Bo")
    assert "About Breach" in hands.text
    assert "Rule it a" not in hands.fill("Hazard", "Burn").text
    assert "Rule it a" in hands.fill("Hazard", "Breach").text


def test_turning_to_another_npc_puts_the_last_ones_roll_away():
    hands = Hands(play().screen("npcs")).press("Meet").press("Interact")
    assert "against Clerk" in hands.text
    assert "against Clerk" not in hands.fill("NPC", "Stranger").text
