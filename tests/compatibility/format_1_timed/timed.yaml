# Every key for time, events, fights and masks. This file never changes.
gmkit: 1
title: Timed
starts: "08:00"
lead_takes: 1h
house_rules: {follow: 0.8, churn: true, conditions: {dazed: -2}}
party:
  - name: Ada Venn
    perception: 2
    dexterity: 1
    armor: 1
    armor_penalty: 1
    reputations: [Honest]
    attacks: [Pistol +4 2d6+2]
  - {name: Bo, strength: 2, focuses: [Intimidation], defense: 12}
npcs:
  - {name: Wick, attitude: standoffish, complies_at: friendly}
  - {name: Osric Dray, known_as: The man in gray, impressed_by: Honest, offended_by: Rude}
  - name: Tough
    fortune: 30
    toughness: 0
    armor: 2
    takes_wounds: true
    attacks: [{name: Wrench, test: Fighting (Light Weapons), damage: 1d6+2}]
hazards:
  - {name: Siren, category: none, conditions: [dazed]}
creatures:
  - {name: Vex, side: foe, known_as: The shape}
events:
  - {name: Flush, at: "20:00", unless: Valve, closes: Tank, text: The pipes roar.}
  - {name: Men, after: Orders, delay: 2h, springs: Thugs}
  - {name: Alarm, ticks: 2, retires: Wick, notes: Silent.}
  - {name: Dawn, at: day 2 06:00}
trails:
  - name: Water
    goal: Tank
    steps:
      - {lead: Deck, people: [Wick, Osric Dray], takes: 2h, text: It hums.}
      - {clue: Rumor, after: Deck, npc: Wick, sway: Intimidation, text: He saw a hatch.}
      - {clue: Silk, after: Deck, chance: 60%, tries: 2}
      - {lead: Door, after: Deck, test: Security or Might TN 13, takes: 15m, on_miss: Alarm}
      - {clue: Orders, after: Deck, text: Signed twice.}
      - {clue: Valve, after: Door}
      - {lead: Thugs, reserve: true}
      - {lead: Tank, after: [Rumor, Silk]}
      - {reveal: The refinery knew, after: Orders, optional: true}
